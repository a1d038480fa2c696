"""How much faster two ranks train than one."""

import csv
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from harness import toolchain
from harness.errors import BenchmarkError
from harness.results import Figure

_EXAMPLE = toolchain.ROOT / "examples" / "convnet"
_ROUNDS = 5
_GOAL = 1.7


def _train(model: Path, run: Path, ranks: int) -> tuple[float, float]:
    """The seconds of the whole command, and the accuracy that it reaches."""
    mpirun = "mpirun", "--allow-run-as-root", "--bind-to", "core", "-n", str(ranks)
    one_thread = "sh", "-c", 'exec "$@" --threads 1', "sh", toolchain.INGOT_RUN
    start = time.perf_counter()
    toolchain.run(_EXAMPLE / "train", model, run, *(mpirun if ranks > 1 else ()), *one_thread)
    seconds = time.perf_counter() - start
    with (run / "log.csv").open(encoding="utf-8") as log:
        return seconds, float(list(csv.DictReader(log))[-1]["val_accuracy"])


def _speed_up(scratch: Path) -> Figure:
    model = scratch / "model"
    toolchain.compile_model(_EXAMPLE / "convnet.cpp", model)
    times: dict[int, list[float]] = {1: [], 2: []}
    for turn in range(_ROUNDS):
        for ranks, taken in times.items():
            seconds, accuracy = _train(model, scratch / f"run{turn}-{ranks}", ranks)
            if accuracy < 0.91:
                raise BenchmarkError(f"{ranks} ranks reach an accuracy of only {accuracy}")
            taken.append(seconds)
    ratios = [one / two for one, two in zip(*times.values(), strict=True)]
    ratio = statistics.median(ratios)
    one, two = (statistics.median(taken) for taken in times.values())
    text = f"{one:.1f} s and {two:.1f} s: {ratio:.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
    return Figure(ratio, text, f"{_GOAL}x", ratio >= _GOAL)


FIGURES: dict[str, Callable[[Path], Figure]] = {
    "the ConvNet's 4 epochs on one rank and on two, with a thread each": _speed_up,
}
