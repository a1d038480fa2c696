"""A process for harness.memory. Prints its peak bytes after a peer's import, and after its use."""

import importlib
import pickle
import sys
from pathlib import Path

# A peer's first step makes plans and optimizer state, which only later steps hold throughout.
_STEPS = 2


def _peak_bytes() -> int:
    """Not from getrusage, whose peak starts at the parent's."""
    fields = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return 1024 * int(fields["VmHWM"].split()[0])


def _main(module: str, job: str) -> None:
    importlib.import_module(module)
    imported = _peak_bytes()
    with Path(job).open("rb") as file:
        start = pickle.load(file)
    step = start()
    for _ in range(_STEPS):
        step()
    print(imported, _peak_bytes())


if __name__ == "__main__":
    _main(*sys.argv[1:])
