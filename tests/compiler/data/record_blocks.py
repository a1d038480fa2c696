"""Records blocks of each format with what the gguf package decodes them to.

It also records the error with which ggml's own quantiser, in the library $GGML_BASE, stores some
weights. The blocks are random bytes, so they use every bit.
"""

import ctypes
import os
from pathlib import Path

import gguf
import numpy as np
from safetensors.numpy import save_file

FORMATS = "q8_0 q4_0 q4_1 q5_0 q5_1 q2_k q3_k q4_k q5_k q6_k iq4_nl"
ROWS, BLOCKS = 3, 2

random = np.random.default_rng(0)
quantize = ctypes.CDLL(os.environ["GGML_BASE"]).ggml_quantize_chunk
quantize.argtypes = [ctypes.c_int, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * 3, ctypes.c_void_p]
weights = (0.05 * random.standard_t(6, (16, 512))).astype(np.float16)
record = {"weights": weights}

for name in FORMATS.split():
    kind = gguf.GGMLQuantizationType[name.upper()]
    elements, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = random.integers(256, size=(100, size), dtype=np.uint8)
    with np.errstate(invalid="ignore"):
        blocks = blocks[np.isfinite(gguf.quants.dequantize(blocks, kind)).all(axis=1)]
    blocks = blocks[: ROWS * BLOCKS].reshape(ROWS, -1)
    record[f"{name}.blocks"] = blocks
    record[f"{name}.values"] = gguf.quants.dequantize(blocks, kind)

    wide = weights.astype(np.float32)
    stored = np.zeros((len(wide), wide.shape[1] // elements * size), np.uint8)
    quantize(kind, wide.ctypes.data, stored.ctypes.data, 0, *wide.shape, None)
    error = gguf.quants.dequantize(stored, kind) - wide
    record[f"{name}.error"] = np.sqrt(np.mean(np.square(error), dtype=np.float64)).reshape(1)

save_file(record, Path(__file__).with_name("blocks.safetensors"))
