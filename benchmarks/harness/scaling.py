"""What a language model's costs follow: compiling it, its cache's length, its experts."""

import json
import re
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from harness import toolchain
from harness.decoder import Decoder
from harness.results import Figure

_GPT2 = "openai-community/gpt2"


def _compile_cost(scratch: Path) -> Figure:
    source, report = toolchain.pretrained(_GPT2), scratch / "kilobytes"
    start = time.perf_counter()
    toolchain.run("time", "-f%M", "-o", report, toolchain.INGOT, "compile", source, "-o", scratch)
    seconds = time.perf_counter() - start
    extra = (
        int(report.read_text()) * 1024 - (scratch / "weights.safetensors").stat().st_size
    ) / 1e9
    text = f"{seconds:.1f} s, {extra:.2f} GB"
    return Figure(seconds, text, "under 30 s and 1 GB", seconds < 30 and extra < 1)


def _distinct_kernels(scratch: Path) -> Figure:
    source = toolchain.pretrained(_GPT2)
    config = json.loads((source / "config.json").read_text())
    (scratch / "model.safetensors").symlink_to(source / "model.safetensors")
    counts = []
    for layers in 3, 12:
        (scratch / "config.json").write_text(json.dumps(config | {"n_layer": layers}))
        code = toolchain.print_ir(scratch, "llvm", {})
        counts.append(len(re.findall(r"^define ", code, re.MULTILINE)))
    text = f"{counts[0]} and {counts[1]}"
    return Figure(counts[1], text, "the same", 0 < counts[0] == counts[1])


def _step_ms(scratch: Path, capacity: int, filled: int) -> float:
    toolchain.compile_model(toolchain.MODELS / "cached.cpp", scratch, {"CAPACITY": capacity})
    with Decoder(scratch, threads=1) as decoder:
        decoder.prefill([0] * filled)

        def step() -> None:
            decoder.decode(0)
            decoder.rollback(filled)

        return 1e3 * min(timeit.repeat(step, number=1, repeat=500))


def _cache_cost(scratch: Path) -> Figure:
    cases = (256, 128), (32768, 128), (32768, 8192)
    times = [_step_ms(scratch / str(i), *case) for i, case in enumerate(cases)]
    text = ", ".join(f"{ms:.3f} ms" for ms in times)
    goal = "the second at most 10% over the first"
    return Figure(times[1] / times[0], text, goal, times[1] < 1.1 * times[0])


def _experts_cost(tokens: int) -> Callable[[Path], Figure]:
    def measure(scratch: Path) -> Figure:
        times = []
        for top_k in 2, 4, 16:
            toolchain.compile_model(toolchain.MODELS / "experts.cpp", scratch, {"TOP_K": top_k})
            flags = "--dim", f"tokens={tokens}", "--threads", "1", "--json"
            times.append(json.loads(toolchain.run(toolchain.INGOT, "bench", scratch, *flags)))
        few, _, every = ms = [figures["median_ms"] for figures in times]
        text = ", ".join(f"{value:.2f} ms" for value in ms)
        return Figure(every / few, text, "the first under a quarter of the last", few < every / 4)

    return measure


FIGURES: dict[str, Callable[[Path], Figure]] = {
    "compiling GPT-2: time, and memory beyond its weights": _compile_cost,
    "functions in the code of GPT-2 with 3 and with 12 layers": _distinct_kernels,
    "a decoding step with 128 tokens of 256, 128 of 32,768, and 8,192 of 32,768": _cache_cost,
    "2, 4 and all 16 experts, for 1 token": _experts_cost(1),
    "2, 4 and all 16 experts, for 512 tokens": _experts_cost(512),
}
