"""What Ingot costs apart from run time: the wait for a compile, and the runtime's size."""

import re
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import toolchain
from harness.results import Figure

_COMPILES = 3
_MOST_COMPILE_SECONDS = 6
_MOST_GROWTH = 13
_MOST_RUNTIME_BYTES = 64_000
# The dynamic loader is part of libc; thread-local variables make it a direct need.
_SYSTEM_LIBRARY = re.compile(r"(libc|libm|libpthread|ld-linux[\w-]*)\.so\.\d+")


def _seconds_to_compile(source: Path, scratch: Path) -> float:
    times = [toolchain.compile_model(source, scratch / "model") for _ in range(_COMPILES)]
    return statistics.median(times)


def _compile_growth(scratch: Path) -> Figure:
    """From saved graphs, so that the C++ compiler's constant time hides nothing."""
    times = []
    for ops in (1_000, 10_000):
        graph = scratch / "deep.mlir"
        graph.write_text(
            toolchain.print_ir(toolchain.MODELS / "deep.cpp", "graph", {"DEEP_OPS": ops})
        )
        times.append(_seconds_to_compile(graph, scratch))
    growth = times[1] / times[0]
    text = f"{times[0]:.1f} s and {times[1]:.1f} s: {growth:.1f}×"
    return Figure(growth, text, f"under {_MOST_GROWTH}×", growth < _MOST_GROWTH)


def _compile_time(scratch: Path) -> Figure:
    seconds = _seconds_to_compile(toolchain.EXAMPLE, scratch)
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
    "compile times of 1,000 and of 10,000 ops": _compile_growth,
    "runtime's size, stripped": _runtime_size,
    "runtime's needed libraries": _runtime_needs,
}
