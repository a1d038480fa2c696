"""How much faster two ranks train than one."""

import csv
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import toolchain
from harness.errors import BenchmarkError
from harness.results import Figure

_EXAMPLE = toolchain.ROOT / "examples" / "convnet"
_ROUNDS = 5
_GOAL = 1.7
# With ob1, Open MPI does not first look for network cards.
_MPIRUN = "mpirun", "--allow-run-as-root", "--bind-to", "core", "--mca", "pml", "ob1", "-n", "2"


def _train(model: Path, run: Path, *launcher: str) -> None:
    one_thread = "sh", "-c", 'exec "$@" --threads 1', "sh", toolchain.INGOT_RUN
    toolchain.run(_EXAMPLE / "train", model, run, *launcher, *one_thread)
    with (run / "log.csv").open(encoding="utf-8") as log:
        accuracy = float(list(csv.DictReader(log))[-1]["val_accuracy"])
    if accuracy < 0.91:
        raise BenchmarkError(f"{run.name} reaches an accuracy of only {accuracy}")


def _seconds(model: Path, runs: Sequence[Path], *launcher: str) -> float:
    """Until the last of these whole commands has ended, which run side by side."""
    start = time.perf_counter()
    with ThreadPoolExecutor(len(runs)) as pool:
        list(pool.map(lambda run: _train(model, run, *launcher), runs))
    return time.perf_counter() - start


def _speed_up(scratch: Path) -> Figure:
    model = scratch / "model"
    toolchain.compile_model(_EXAMPLE / "convnet.cpp", model)
    ones, twos, ratios, ceilings = [], [], [], []
    for turn in range(_ROUNDS):
        ones.append(_seconds(model, [scratch / f"one{turn}"]))
        twos.append(_seconds(model, [scratch / f"two{turn}"], *_MPIRUN))
        ratios.append(ones[-1] / twos[-1])
        # What the two cores give to processes that never wait for each other.
        ceilings.append(2 * ones[-1] / _seconds(model, [scratch / f"{n}{turn}" for n in "ab"]))
    one, two, ratio, ceiling = map(statistics.median, (ones, twos, ratios, ceilings))
    text = f"{one:.1f} s and {two:.1f} s: {ratio:.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
    return Figure(ratio, f"{text}; unrelated runs: {ceiling:.2f}x", f"{_GOAL}x", ratio >= _GOAL)


FIGURES: dict[str, Callable[[Path], Figure]] = {
    "the ConvNet's 4 epochs on one rank and on two, with a thread each": _speed_up,
}
