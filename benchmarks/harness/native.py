"""Builds and loads the C code in benchmarks/native."""

import ctypes
import os
import shlex
from pathlib import Path

from harness import toolchain

_SOURCES = toolchain.ROOT / "benchmarks" / "native"


def load(source: str, folder: Path, *flags: str | Path) -> ctypes.CDLL:
    """Builds the library in `folder`, unless it is there."""
    library = (folder / source).with_suffix(".so")
    if not library.exists():
        compiler = [*shlex.split(os.environ.get("CC", "cc")), "-O2", "-shared", "-fPIC"]
        search = f"-Wl,-rpath,{toolchain.RUNTIME.parent}"
        toolchain.run(*compiler, _SOURCES / source, *flags, search, "-o", library)
    return ctypes.CDLL(str(library))
