"""What Ingot costs apart from run time: the wait for a compile, and the runtime's size."""

import re
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import toolchain

_COMPILES = 3
_MOST_COMPILE_SECONDS = 6
_MOST_RUNTIME_BYTES = 64_000
# The dynamic loader is part of libc; thread-local variables make it a direct need.
_SYSTEM_LIBRARY = re.compile(r"(libc|libm|libpthread|ld-linux[\w-]*)\.so\.\d+")


@dataclass(frozen=True)
class Figure:
    value: float | list[str]
    text: str
    goal: str
    met: bool


def _compile_time(scratch: Path) -> Figure:
    times = []
    for attempt in range(_COMPILES):
        start = time.perf_counter()
        toolchain.compile_model(toolchain.EXAMPLE, scratch / str(attempt))
        times.append(time.perf_counter() - start)
    seconds = statistics.median(times)
    goal = f"under {_MOST_COMPILE_SECONDS} s"
    return Figure(seconds, f"{seconds:.2f} s", goal, seconds < _MOST_COMPILE_SECONDS)


def _runtime_size(scratch: Path) -> Figure:
    stripped = scratch / toolchain.RUNTIME.name
    toolchain.run("strip", "-o", stripped, toolchain.RUNTIME)
    size = stripped.stat().st_size
    goal = f"under {_MOST_RUNTIME_BYTES // 1000} KB"
    return Figure(size, f"{size / 1000:.1f} KB", goal, size < _MOST_RUNTIME_BYTES)


def _runtime_needs(_scratch: Path) -> Figure:
    dynamic_section = toolchain.run("readelf", "--dynamic", toolchain.RUNTIME)
    needed = re.findall(r"\(NEEDED\).*\[(.+)\]", dynamic_section)
    met = all(_SYSTEM_LIBRARY.fullmatch(name) for name in needed)
    return Figure(needed, ", ".join(needed), "only libc, libm and pthreads", met)


# Each function takes an empty folder to work in.
FIGURES: dict[str, Callable[[Path], Figure]] = {
    f"compile time of the example, median of {_COMPILES}": _compile_time,
    "runtime's size, stripped": _runtime_size,
    "runtime's needed libraries": _runtime_needs,
}
