"""Times two sides in interleaved rounds, so that a machine's drift falls on both alike."""

import gc
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

from harness.case import Contest, Side
from harness.errors import BenchmarkError

_WARM_UP_SECONDS = 0.05
_TURN_SECONDS = 0.2
_FEWEST_CALLS = 3

_IDLE_WINDOW_SECONDS = 0.03
_IDLE_CPU_SHARE = 0.05
_IDLE_PATIENCE_SECONDS = 5.0


@dataclass(frozen=True)
class Rounds:
    """For each round, each side's median time for one step."""

    ingot_seconds: list[float]
    peer_seconds: list[float]

    @property
    def ratios(self) -> list[float]:
        """Ingot's speed over the peer's."""
        pairs = zip(self.ingot_seconds, self.peer_seconds, strict=True)
        return [theirs / ours for ours, theirs in pairs]


def measure(contest: Contest, count: int) -> Rounds:
    rounds = Rounds([], [])
    turns = [(contest.ingot, rounds.ingot_seconds), (contest.peer, rounds.peer_seconds)]
    # A collection would be charged to whichever side it interrupted.
    gc.disable()
    try:
        for _ in range(count):
            for side, seconds in turns:
                seconds.append(_take_turn(side))
            turns.reverse()
    finally:
        gc.enable()
    return rounds


def _take_turn(side: Side) -> float:
    side.reset()
    _wait_until_idle()
    _time_calls(side.step, _WARM_UP_SECONDS)
    return statistics.median(_time_calls(side.step, _TURN_SECONDS))


def _time_calls(step: Callable[[], object], duration: float) -> list[float]:
    seconds: list[float] = []
    deadline = time.perf_counter() + duration
    while (start := time.perf_counter()) < deadline or len(seconds) < _FEWEST_CALLS:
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
