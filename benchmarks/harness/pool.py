"""What Ingot's workers cost when there is no work for them, or no core."""

import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from harness import inference, toolchain
from harness.case import Case, unwritten
from harness.cases import FAMILIES
from harness.errors import BenchmarkError
from harness.results import Figure

_SETTLING_SECONDS = 0.01
_IDLE_SECONDS = 1.0
_MOST_IDLE_MS = 0.1

_CORES, _CROWD = 2, 8
_CROWDED_ROUNDS = 3
_MOST_SLOWDOWN = 1.5


def _threads() -> set[str]:
    return {task.name for task in Path("/proc/self/task").iterdir()}


def _cpu_seconds(thread: str) -> float:
    """Linux derives the clock of any thread from its id, as pthread_getcpuclockid does."""
    return time.clock_gettime(~int(thread) << 3 | 6)


def _idle_cost(scratch: Path) -> Figure:
    side = 512
    sizes = dict.fromkeys(("PRODUCT_M", "PRODUCT_K", "PRODUCT_N"), side)
    toolchain.compile_model(toolchain.MODELS / "product.cpp", scratch, sizes)
    others = _threads()
    with inference.load(scratch, _CROWD) as model:
        model.bind("main", [np.ones((side, side), np.float32)], [unwritten((side, side))])()
        workers = _threads() - others
        if not workers:
            raise BenchmarkError("the runtime started no workers")
        time.sleep(_SETTLING_SECONDS)
        before = sum(map(_cpu_seconds, workers))
        time.sleep(_IDLE_SECONDS)
        ms = 1e3 * (sum(map(_cpu_seconds, workers)) - before)
    text = f"{ms:.3f} ms for {len(workers)} workers"
    return Figure(ms, text, f"none: under {_MOST_IDLE_MS} ms", ms < _MOST_IDLE_MS)


def _crowding_cost(case: Case, *flags: str) -> Callable[[Path], Figure]:
    def measure(scratch: Path) -> Figure:
        cores = sorted(os.sched_getaffinity(0))[:_CORES]
        if len(cores) < _CORES:
            raise BenchmarkError(f"this takes {_CORES} cores")
        case.compile(scratch)
        pinned = "taskset", "--cpu-list", ",".join(map(str, cores))

        def ms(threads: int) -> float:
            options = *flags, "--threads", str(threads), "--json"
            printed = toolchain.run(*pinned, toolchain.INGOT_RUN, "bench", scratch, *options)
            return float(json.loads(printed)["median_ms"])

        slowdown = statistics.median(ms(_CROWD) / ms(_CORES) for _ in range(_CROWDED_ROUNDS))
        goal = f"under {_MOST_SLOWDOWN}×"
        return Figure(slowdown, f"{slowdown:.2f}×", goal, slowdown < _MOST_SLOWDOWN)

    return measure


_CASES = {case.name: case for cases in FAMILIES.values() for case in cases}
_CROWDED = {
    "MiniLM, 128 tokens": ("--dim", "sequence_length=128"),
    "MobileNetV2": (),
}
_CROWDING = f"time with {_CROWD} threads over {_CORES}, on {_CORES} cores"
FIGURES: dict[str, Callable[[Path], Figure]] = {
    f"an idle pool's CPU time in {_IDLE_SECONDS:.0f} s": _idle_cost,
    **{f"{_CROWDING}: {n}": _crowding_cost(_CASES[n], *flags) for n, flags in _CROWDED.items()},
}
