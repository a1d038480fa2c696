"""The contest between a compiled model and the runtimes that read the same work from ONNX."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import numpy.typing as npt
from safetensors.numpy import load_file

from harness import memory, runtime, timing
from harness.case import Contest, Side, expect_close, unwritten
from harness.graphs import Shapes
from harness.peers import iree, onnx_runtime, open_vino
from harness.results import Memory
from harness.runtime import Array

Start = Callable[[Path, Mapping[str, Array], int], Callable[[], Sequence[npt.ArrayLike]]]
_FURTHER_PEERS: dict[str, Start] = {open_vino.NAME: open_vino.start, iree.NAME: iree.start}


@dataclass(frozen=True)
class Work:
    files: Mapping[str, Path]
    """Forms of one model, for ONNX Runtime to take the fastest. Other peers get the first."""
    inputs: Mapping[str, Array]
    outputs: Shapes
    tolerance: float
    sizes: Mapping[str, int] = field(default_factory=dict)
    """The values of the files' named dimensions."""

    def new_outputs(self) -> dict[str, Array]:
        return {name: unwritten(shape) for name, shape in self.outputs.items()}

    def compare(self, ours: Mapping[str, Array], theirs: Sequence[npt.ArrayLike]) -> None:
        for name, expected in zip(self.outputs, theirs, strict=True):
            expect_close(name, ours[name], expected, self.tolerance)

    def memory(self, folder: Path, threads: int, file: Path) -> Memory:
        arguments = file, self.inputs, self.new_outputs(), threads, self.sizes
        start = functools.partial(onnx_runtime.bind, *arguments)
        return memory.measure(folder, "main", self.inputs, threads, start)


def load(folder: Path, threads: int) -> runtime.Model:
    return runtime.Model(folder, load_file(folder / "weights.safetensors"), threads)


@contextmanager
def contest(work: Work, folder: Path, threads: int) -> Iterator[Contest]:
    ours, theirs = work.new_outputs(), work.new_outputs()
    setting, peer = timing.fastest(
        {
            setting: Side(onnx_runtime.bind(file, work.inputs, theirs, threads, work.sizes))
            for setting, file in work.files.items()
        }
    )
    with load(folder, threads) as model:
        ingot = Side(model.bind("main", list(work.inputs.values()), list(ours.values())))

        def verify() -> None:
            for output in theirs.values():
                output.fill(np.nan)
            ingot.step()
            peer.step()
            work.compare(ours, list(theirs.values()))

        def prepare(start: Start) -> Side:
            step = start(next(iter(work.files.values())), work.inputs, threads)
            ingot.step()
            work.compare(ours, step())
            return Side(step)

        further = {name: functools.partial(prepare, s) for name, s in _FURTHER_PEERS.items()}
        peak = functools.partial(work.memory, folder, threads, work.files[setting])
        yield Contest(ingot, peer, verify, setting, further, peak)
