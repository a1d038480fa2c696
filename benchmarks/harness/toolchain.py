"""Where the build's products are, and how to run its compiler."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness.errors import BenchmarkError

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "benchmarks" / "models"
EXAMPLE = ROOT / "examples" / "fashion" / "fashion.cpp"
INGOT = ROOT / "build" / "bin" / "ingot"
INGOT_RUN = INGOT.with_name("ingot-run")
RUNTIME = ROOT / "build" / "lib" / "libingot_runtime.so"

# The compiler's cache is off unless a measurement asks for one.
_compiler_settings = {"INGOT_CACHE_DIR": ""}


@contextmanager
def empty_compile_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        _compiler_settings["INGOT_CACHE_DIR"] = folder
        try:
            yield
        finally:
            _compiler_settings["INGOT_CACHE_DIR"] = ""


def run(*command: str | Path) -> str:
    """Returns what the command prints."""
    environment = os.environ | _compiler_settings
    result = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if result.returncode != 0:
        failure = f"{' '.join(map(str, command))} failed with status {result.returncode}"
        raise BenchmarkError(f"{failure}\n{result.stderr}".rstrip())
    return result.stdout


def pretrained(name: str) -> Path:
    """The model's folder, downloaded if need be."""
    run(ROOT / "scripts" / "models", name)
    return ROOT / "build" / "models" / name


def _defines(macros: Mapping[str, int] | None) -> list[str]:
    return [word for name, value in (macros or {}).items() for word in ("-D", f"{name}={value}")]


def compile_model(
    source: Path, folder: Path, macros: Mapping[str, int] | None = None, flags: Sequence[str] = ()
) -> float:
    """Returns the seconds that it took."""
    start = time.perf_counter()
    run(INGOT, "compile", source, *_defines(macros), *flags, "-o", folder)
    return time.perf_counter() - start


def print_ir(source: Path, stage: str, macros: Mapping[str, int]) -> str:
    return run(INGOT, "ir", source, *_defines(macros), "--stage", stage)


def expect_one_kernel_an_entry(source: Path, macros: Mapping[str, int]) -> None:
    for entry in print_ir(source, "planned", macros).split("graph.entry ")[1:]:
        if (count := entry.count("kernel.nest") + entry.count("kernel.copy")) != 1:
            raise BenchmarkError(f"{source.name}: an entry point has {count} kernels, not one")
