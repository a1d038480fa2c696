"""Checks one workload against PyTorch, and times it. Each runs in a process of its own."""

import functools
import signal
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import torch

from gpu import workloads
from gpu.artifact import Artifact, device
from gpu.workloads import Run, Workload
from harness.errors import BenchmarkError

# Of the largest element. A training step's third loss shows its first two updates.
_F32_TOLERANCE, _CHECKED_CALLS = 1e-3, 3
_ROUNDS, _SECONDS_EACH = 5, 0.1


@dataclass
class Row:
    description: str
    error: float = 0
    milliseconds: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def _settled(run: Run) -> torch.Tensor:
    for _ in range(_CHECKED_CALLS):
        result = run().clone()
    return result


def _error(got: torch.Tensor, wanted: torch.Tensor) -> float:
    return float((got - wanted).abs().max() / wanted.abs().max())


def _give_up(_signal: int, _frame: object) -> NoReturn:
    raise TimeoutError("the bundle's time for compiling ran out")


class Measurement:
    def __init__(self, make: Callable[[Artifact], Workload], folder: Path, dtype: str) -> None:
        torch.set_grad_enabled(False)
        torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
        torch.backends.cudnn.benchmark = True
        self._artifact = artifact = Artifact(folder)
        self._weights = workloads.draw_weights(artifact)
        self._workload = work = make(artifact)
        self._dtype = dtype
        self.row = Row(f"{work.description}, {dtype}")

    def check(self) -> None:
        """Throws unless Ingot's result agrees with PyTorch's in f32."""
        work = self._workload
        self._runs = {"ingot": work.ingot, "eager": work.pytorch(self._weights, workloads.eager)}
        wide = {name: value.float() for name, value in self._weights.items()}
        self._wanted = _settled(work.pytorch(wide, workloads.eager))
        self._tolerance = _F32_TOLERANCE
        if self._dtype != "f32":  # both sides round at every op, but not at the same ones
            self._tolerance = 3 * _error(_settled(self._runs["eager"]), self._wanted)
        self.row.error = self._checked(work.ingot)
        self.row.unused = self._artifact.unused(library=True, graphs=True)

    def _checked(self, run: Run) -> float:
        error = _error(_settled(run), self._wanted)
        if not error <= self._tolerance:
            raise BenchmarkError(
                f"{self.row.description}: the error {error:.2g} is above {self._tolerance:.2g}"
            )
        return error

    def compile_peer(self, seconds: float) -> None:
        """On CUDA, the compiled peer replays CUDA graphs too."""
        for weight in self._weights.values():
            torch._dynamo.mark_static_address(weight)
        mode = "reduce-overhead" if device() == "cuda" else "default"
        signal.signal(signal.SIGALRM, _give_up)
        try:
            signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.001))
            run = self._workload.pytorch(self._weights, functools.partial(torch.compile, mode=mode))
            self._checked(run)
            signal.setitimer(signal.ITIMER_REAL, 0)
            self._runs["compiled"] = run
        except Exception as error:  # whatever PyTorch's compiler throws
            signal.setitimer(signal.ITIMER_REAL, 0)
            self.row.notes.append(f"no compiled peer: {str(error).strip().splitlines()[:1]}")

    def time(self) -> None:
        """The sides take turns, and each call is waited for."""
        samples: dict[str, list[float]] = {side: [] for side in self._runs}
        for _ in range(_ROUNDS if device() == "cuda" else 1):
            for side, run in self._runs.items():
                stop = time.perf_counter() + _SECONDS_EACH
                while (start := time.perf_counter()) < stop:
                    run()
                    workloads.synchronize()
                    samples[side].append(time.perf_counter() - start)
        for side, seconds in samples.items():
            self.row.milliseconds[side] = 1000 * statistics.median(seconds) / self._workload.steps
