"""Models so small that the call is most of the cost, against ONNX Runtime's C API.

Both sides repeat the call in a native loop, on buffers that are allocated beforehand.
"""

import ctypes
import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import graphs, inference, native, timing, toolchain
from harness.case import Contest, Side, aligned
from harness.errors import BenchmarkError
from harness.peers import onnx_runtime_c
from harness.runtime import Array, Model

_CALLS = 1000


@dataclass(frozen=True)
class Tiny:
    name: str
    forms: Mapping[str, Callable[[Path], None]]
    """Each writes the model. Ingot compiles the first, and the peer takes its fastest."""
    inputs: graphs.Shapes
    outputs: graphs.Shapes
    goal: float = 5.0
    peer: str = onnx_runtime_c.NAME
    flops: None = None

    def _files(self, folder: Path) -> dict[str, Path]:
        """Beside the artifact's folder."""
        files = {form: folder.with_name(f"{w.__name__}.onnx") for form, w in self.forms.items()}
        for form, write in self.forms.items():
            write(files[form])
        return files

    def compile(self, folder: Path) -> float:
        file = next(iter(self._files(folder).values()))
        return toolchain.compile_model(file, folder, flags=["--name", "tiny"])

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        random = np.random.default_rng(0)
        inputs = {n: aligned(random.standard_normal(s, np.float32)) for n, s in self.inputs.items()}
        work = inference.Work(self._files(folder), inputs, self.outputs, tolerance=1e-5)
        ours, theirs = work.new_outputs(), work.new_outputs()

        with inference.load(folder, threads) as model, ExitStack() as sessions:
            candidates, files = {}, {}
            for form, file in work.files.items():
                loops = onnx_runtime_c.loops(file, inputs, theirs, threads, folder.parent)
                for function, loop in sessions.enter_context(loops).items():
                    setting = ", ".join(filter(None, (form, function)))
                    candidates[setting] = Side(functools.partial(loop, _CALLS), calls=_CALLS)
                    files[setting] = file
            setting, peer = timing.fastest(candidates)
            ingot = _native_side(model, folder, [*inputs.values(), *ours.values()])

            def verify() -> None:
                for output in theirs.values():
                    output.fill(np.nan)
                ingot.step()
                peer.step()
                work.compare(ours, list(theirs.values()))

            peak = functools.partial(work.memory, folder, threads, files[setting])
            yield Contest(ingot, peer, verify, setting, memory=peak)


def _native_side(model: Model, folder: Path, tensors: list[Array]) -> Side:
    arguments = ",".join(f"tensors[{index}]" for index in range(len(tensors)))
    flags = f"-I{folder}", f"-I{toolchain.ROOT / 'build' / 'include'}", f"-DTENSORS={arguments}"
    linked = folder / "tiny.so", toolchain.RUNTIME
    library = native.load("ingot_loop.c", folder.parent, *flags, *linked)
    library.repeat_call.restype = ctypes.c_char_p
    addresses = (ctypes.c_void_p * len(tensors))(*(tensor.ctypes.data for tensor in tensors))

    def step() -> None:
        if failure := library.repeat_call(model.context, addresses, _CALLS):
            raise BenchmarkError(failure.decode())

    return Side(step, calls=_CALLS)


MLP = Tiny("MLP 64-64-64-8", {"": graphs.mlp}, graphs.MLP_INPUTS, graphs.MLP_OUTPUTS)
LSTM = Tiny(
    "LSTM step, width 32",
    {"LSTM operator": graphs.lstm, "spelled out": graphs.lstm_spelled_out},
    graphs.LSTM_INPUTS,
    graphs.LSTM_OUTPUTS,
)
