"""What a benchmark case provides, and helpers for writing one."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
import numpy.typing as npt

from harness.errors import BenchmarkError
from harness.results import Memory
from harness.runtime import Array

_CACHE_LINE = 64


@dataclass(frozen=True)
class Side:
    step: Callable[[], object]
    """The work to time."""
    reset: Callable[[], None] = lambda: None
    """Puts back any state that steps change. It runs before each turn, untimed."""
    calls: int = 1
    """How often a step repeats the work, where one call is too short to time from Python."""


@dataclass(frozen=True)
class Contest:
    ingot: Side
    peer: Side
    verify: Callable[[], None]
    """Runs both sides, and raises BenchmarkError unless they agree."""
    setting: str = ""
    """Which of the peer's ways to do the work proved fastest."""
    further_peers: Mapping[str, Callable[[], Side]] = field(default_factory=dict)
    """Each function prepares an optional peer and checks its outputs, or raises."""
    memory: Callable[[], Memory] | None = None
    reading: Side | None = None
    """Only reads the bytes that the work has to, where memory's bandwidth bounds it."""


class Case(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def peer(self) -> str: ...

    @property
    def goal(self) -> float:
        """The least acceptable ratio of Ingot's speed to the peer's."""

    @property
    def flops(self) -> int | None:
        """The operations in one step, where a rate means something."""

    def compile(self, folder: Path) -> float:
        """Writes Ingot's artifact, once for all thread counts. Returns the compiler's seconds."""

    def contest(self, folder: Path, threads: int) -> AbstractContextManager[Contest]: ...


def aligned(values: npt.ArrayLike) -> Array:
    """A copy that starts on a cache line. NumPy's own offsets vary, and would favour one side."""
    source = np.asarray(values)
    memory = np.empty(source.nbytes + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    copy = memory[start : start + source.nbytes].view(source.dtype).reshape(source.shape)
    copy[...] = source
    return copy


def unwritten(shape: tuple[int, ...]) -> Array:
    """An output. An element that is never written stays NaN, and fails the comparison."""
    return aligned(np.full(shape, np.nan, np.float32))


def expect_close(what: str, ours: npt.ArrayLike, theirs: npt.ArrayLike, tolerance: float) -> None:
    """Bounds the difference's Euclidean norm, relative to that of the peer's result."""
    actual, expected = np.asarray(ours, np.float64), np.asarray(theirs, np.float64)
    if actual.shape != expected.shape:
        raise BenchmarkError(f"{what}: Ingot's shape is {actual.shape}, not {expected.shape}")
    error = np.linalg.norm(actual - expected) / np.linalg.norm(expected)
    if np.isnan(error) or error > tolerance:
        raise BenchmarkError(f"{what}: Ingot and its peer differ by {error:.2g}, over {tolerance}")
