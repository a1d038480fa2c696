"""Files that are slow to make and do not depend on Ingot. They are kept from run to run."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import toolchain

FOLDER = toolchain.ROOT / "build" / "benchmark"


def cached(name: str, write: Callable[[Path], object], source: Path | None = None) -> Path:
    """Calls `write` if the file is missing, or older than its source."""
    file = FOLDER / name
    if file.exists() and not (source and source.stat().st_mtime > file.stat().st_mtime):
        return file
    file.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted write must not pass for a finished one.
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        partial = Path(scratch, file.name)
        write(partial)
        partial.replace(file)
    return file
