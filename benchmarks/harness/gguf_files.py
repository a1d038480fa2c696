"""The GGUF files of the language benchmarks. llama.cpp's own tools make them."""

import functools
import sys
from pathlib import Path

import gguf
import numpy as np

from harness import toolchain
from harness.cache import cached
from harness.peers import llama_cpp

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"


def _convert_smollm2(file: Path) -> None:
    script = llama_cpp.source() / "convert_hf_to_gguf.py"
    folder = toolchain.pretrained(SMOLLM2)
    toolchain.run(sys.executable, script, folder, "--outtype", "f16", "--outfile", file)


def _write_random_llama(file: Path) -> None:
    """The sizes of Llama 3.2 1B, with no tokenizer."""
    vocabulary, width, hidden, layers, heads, kv_heads = 128256, 2048, 8192, 16, 32, 8
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_vocab_size(vocabulary)
    writer.add_context_length(4096)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(hidden)
    writer.add_block_count(layers)
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_rope_freq_base(500000)
    writer.add_tokenizer_model("none")

    random = np.random.default_rng(0)

    def add(name: str, *shape: int) -> None:
        values = np.ones(shape, np.float32)
        if len(shape) == 2:
            values = (0.02 * random.standard_normal(shape, np.float32)).astype(np.float16)
        writer.add_tensor(f"{name}.weight", values)

    add("token_embd", vocabulary, width)
    add("output_norm", width)
    kv_width = width // heads * kv_heads
    for layer in range(layers):
        for name, shape in {
            "attn_norm": (width,),
            "attn_q": (width, width),
            "attn_k": (kv_width, width),
            "attn_v": (kv_width, width),
            "attn_output": (width, width),
            "ffn_norm": (width,),
            "ffn_gate": (hidden, width),
            "ffn_up": (hidden, width),
            "ffn_down": (width, hidden),
        }.items():
            add(f"blk.{layer}.{name}", *shape)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


_WRITERS = {"SmolLM2-135M": _convert_smollm2, "Llama-1B": _write_random_llama}


def model(name: str, kind: str) -> Path:
    """`kind` is F16, or one of llama-quantize's, such as Q4_K_M."""
    halves = cached(f"{name}-F16.gguf", _WRITERS[name])
    if kind == "F16":
        return halves
    quantize = llama_cpp.program("llama-quantize")
    return cached(f"{name}-{kind}.gguf", lambda file: toolchain.run(quantize, halves, file, kind))


def weight_bytes(file: Path) -> int:
    return sum(int(tensor.n_bytes) for tensor in _read(file).tensors)


def cache_bytes(file: Path, tokens: int) -> int:
    """Keys and values, in f16."""
    keys = [tensor for tensor in _read(file).tensors if tensor.name.endswith("attn_k.weight")]
    return sum(int(tensor.shape[1]) for tensor in keys) * tokens * 4


@functools.cache
def _read(file: Path) -> gguf.GGUFReader:
    return gguf.GGUFReader(file)
