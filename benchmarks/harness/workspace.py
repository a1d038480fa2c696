"""How attention's workspace grows with the number of tokens."""

import functools
import json
from collections.abc import Callable
from pathlib import Path

from harness import toolchain
from harness.results import Figure

_LENGTHS = (512, 1024, 2048, 5120)
# Stored logits would make the bytes for each token grow several times over.
_MOST_GROWTH_PER_TOKEN = 1.1


def _context_bytes(scratch: Path, length: int, training: bool) -> int:
    macros = {"LENGTH": length, "TRAINING": int(training)}
    toolchain.compile_model(toolchain.MODELS / "attention.cpp", scratch, macros)
    summary = json.loads(toolchain.run(toolchain.INGOT_RUN, "inspect", scratch, "--json"))
    return int(summary["context_bytes"])


def _growth(scratch: Path, training: bool) -> Figure:
    sizes = [_context_bytes(scratch, length, training) for length in _LENGTHS]
    per_token = [size / length for size, length in zip(sizes, _LENGTHS, strict=True)]
    met = max(per_token) <= _MOST_GROWTH_PER_TOKEN * per_token[0]
    growth = sizes[-1] / sizes[0]
    text = ", ".join(f"{size / 1e6:.1f} MB" for size in sizes) + f": {growth:.1f}×"
    most = _MOST_GROWTH_PER_TOKEN * _LENGTHS[-1] / _LENGTHS[0]
    return Figure(growth, text, f"linear: at most {most:.0f}×", met)


_NAME = f"attention's workspace at {', '.join(map(str, _LENGTHS))} tokens"
FIGURES: dict[str, Callable[[Path], Figure]] = {
    f"{_NAME}, forward": functools.partial(_growth, training=False),
    f"{_NAME}, training": functools.partial(_growth, training=True),
}
