"""Times sides in interleaved rounds, so that a machine's drift falls on all alike."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping, Sequence

from harness.case import Side
from harness.errors import BenchmarkError

_WARM_UP_SECONDS = 0.05
_TURN_SECONDS = 0.2
_FEWEST_CALLS = 2
_TRIAL_ROUNDS = 2

_IDLE_WINDOW_SECONDS = 0.03
_IDLE_CPU_SHARE = 0.05
_IDLE_PATIENCE_SECONDS = 5.0


def measure(sides: Sequence[Side], rounds: Sequence[int]) -> list[list[float]]:
    """For each side, its median time for one call in each of the first so many rounds."""
    seconds: list[list[float]] = [[] for _ in sides]
    turns = list(zip(sides, rounds, seconds, strict=True))
    # A collection would be charged to whichever side it interrupted.
    gc.disable()
    try:
        for _ in range(max(rounds)):
            for side, count, times in turns:
                if len(times) < count:
                    times.append(_take_turn(side))
            turns.reverse()
    finally:
        gc.enable()
    return seconds


def fastest(candidates: Mapping[str, Side]) -> tuple[str, Side]:
    """Goes by each one's best turn, since other work on the machine only ever slows a turn."""
    if len(candidates) == 1:
        return next(iter(candidates.items()))
    seconds = measure(list(candidates.values()), [_TRIAL_ROUNDS] * len(candidates))
    _, name = min(zip(map(min, seconds), candidates, strict=True))
    return name, candidates[name]


def _take_turn(side: Side) -> float:
    side.reset()
    _wait_until_idle()
    _time_calls(side.step, _WARM_UP_SECONDS, fewest=1)
    return statistics.median(_time_calls(side.step, _TURN_SECONDS, _FEWEST_CALLS)) / side.calls


def _time_calls(step: Callable[[], object], duration: float, fewest: int) -> list[float]:
    seconds: list[float] = []
    deadline = time.perf_counter() + duration
    while (start := time.perf_counter()) < deadline or len(seconds) < fewest:
        step()
        seconds.append(time.perf_counter() - start)
    return seconds


def _wait_until_idle() -> None:
    """Workers spin after their last task, some for 200 ms, on cores that the next side needs."""
    deadline = time.monotonic() + _IDLE_PATIENCE_SECONDS
    while time.monotonic() < deadline:
        before = time.process_time()
        time.sleep(_IDLE_WINDOW_SECONDS)
        if time.process_time() - before < _IDLE_CPU_SHARE * _IDLE_WINDOW_SECONDS:
            return
    raise BenchmarkError("worker threads never sleep; is OMP_WAIT_POLICY or KMP_BLOCKTIME set?")
