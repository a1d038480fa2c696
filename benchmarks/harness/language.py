"""What a quantised language model gives apart from speed: perplexity, memory, the first token."""

import functools
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics

from harness import gguf_files, toolchain
from harness.errors import BenchmarkError
from harness.peers import llama_cpp
from harness.results import Figure

_SMALL, _LARGE = "SmolLM2-135M", "Llama-1B"
_WINDOWS = 20
_MOST_PERPLEXITY_GAP = 0.01
_CACHED_TOKENS = 2048
_STARTS = 15
_MOST_START_SECONDS = 0.3


def _compiled(model: str, kind: str, scratch: Path) -> Path:
    toolchain.compile_model(gguf_files.model(model, kind), scratch / "model")
    return scratch / "model"


def _perplexity(kind: str, scratch: Path) -> Figure:
    """The text is Python's language reference, which every Python has."""
    text = scratch / "text.txt"
    text.write_text("\n".join(topics[name] for name in sorted(topics)))
    folder = _compiled(_SMALL, kind, scratch)
    flags = ["--windows", str(_WINDOWS), "--json"]
    ours = json.loads(toolchain.run(toolchain.INGOT, "perplexity", folder, text, *flags))

    command: list[str | Path] = [llama_cpp.program("llama-perplexity")]
    command += ["-m", gguf_files.model(_SMALL, kind)]
    command += ["-f", text, "--chunks", str(_WINDOWS), "-c", str(ours["context"]), "--no-escape"]
    printed = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.search(r"Final estimate: PPL = ([\d.]+)", printed.stdout + printed.stderr)
    if not found:
        raise BenchmarkError(f"llama-perplexity gave no estimate:\n{printed.stderr[-1000:]}")
    gap = ours["perplexity"] / float(found[1]) - 1
    result = f"{ours['perplexity']:.3f} against {float(found[1]):.3f}: {gap:+.2%}"
    return Figure(gap, result, "within 1%", abs(gap) <= _MOST_PERPLEXITY_GAP)


def _memory(model: str, kind: str, scratch: Path) -> Figure:
    folder, file = _compiled(model, kind, scratch), gguf_files.model(model, kind)
    read, written = _CACHED_TOKENS - 8, "8"
    command: list[str | Path] = [
        "bench",
        folder,
        "--prompt-tokens",
        str(read),
        "--new-tokens",
        written,
    ]
    if (folder / "tokenizer.json").exists():
        command = ["generate", folder, "--prompt", " the" * read, "--max-tokens", written]
        command.append("--ignore-end-tokens")
    toolchain.run("time", "-f%M", "-o", scratch / "kilobytes", toolchain.INGOT, *command)
    peak = 1024 * int((scratch / "kilobytes").read_text())
    needed = gguf_files.weight_bytes(file) + gguf_files.cache_bytes(file, _CACHED_TOKENS)
    most = 1.15 * needed + 30e6
    result = f"{peak / 1e6:.0f} MB, for weights and a cache of {needed / 1e6:.0f} MB"
    return Figure(peak, result, f"at most {most / 1e6:.0f} MB", peak <= most)


def _first_token(kind: str, scratch: Path) -> Figure:
    """It counts until the process has ended, which is after the token."""
    folder = _compiled(_SMALL, kind, scratch)
    times = []
    for _ in range(_STARTS):
        start = time.perf_counter()
        toolchain.run(
            toolchain.INGOT, "generate", folder, "--prompt", "Once upon a time", "--max-tokens", "1"
        )
        times.append(time.perf_counter() - start)
    seconds = statistics.median(times)
    result = f"{seconds:.2f} s ({min(times):.2f} to {max(times):.2f})"
    return Figure(
        seconds, result, f"within {_MOST_START_SECONDS} s", seconds <= _MOST_START_SECONDS
    )


FIGURES: dict[str, Callable[[Path], Figure]] = {
    **{
        f"{_SMALL} {kind}, perplexity beside llama.cpp's": functools.partial(_perplexity, kind)
        for kind in ("Q8_0", "Q4_0", "Q4_K_M")
    },
    **{
        f"{model} {kind}, peak memory with {_CACHED_TOKENS} tokens": functools.partial(
            _memory, model, kind
        )
        for model, kind in [(_SMALL, "F16"), (_SMALL, "Q8_0"), (_SMALL, "Q4_0"), (_LARGE, "Q4_K_M")]
    },
    **{
        f"{_SMALL} {kind}, first token, median of {_STARTS}": functools.partial(_first_token, kind)
        for kind in ("F16", "Q8_0", "Q4_0")
    },
}
