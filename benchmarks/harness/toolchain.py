"""Where the build's products are, and how to run its compiler."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

from harness.errors import BenchmarkError

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "benchmarks" / "models"
EXAMPLE = ROOT / "examples" / "fashion" / "fashion.cpp"
INGOT = ROOT / "build" / "bin" / "ingot"
RUNTIME = ROOT / "build" / "lib" / "libingot_runtime.so"


def run(*command: str | Path) -> str:
    """Returns what the command prints."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{result.stderr.rstrip()}")
    return result.stdout


def compile_model(source: Path, folder: Path, macros: Mapping[str, int] | None = None) -> None:
    defines = [word for name, value in (macros or {}).items() for word in ("-D", f"{name}={value}")]
    run(INGOT, "compile", source, *defines, "-o", folder)
