"""Records the files that the tests of data sets read, as NumPy, PyTorch and gzip write them.

Run it in an environment that has both packages. The tests themselves need neither.
"""

import gzip
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

HERE = Path(__file__).parent
IDX_CODES = {"u1": 0x08, "i1": 0x09, "i2": 0x0B, "i4": 0x0C, "f4": 0x0D, "f8": 0x0E}
WORD = 2**64


def record_idx() -> None:
    for kind, code in IDX_CODES.items():
        values = np.arange(24).reshape(2, 3, 4) - (0 if kind == "u1" else 12)
        contents = struct.pack(">HBB3I", 0, code, 3, 2, 3, 4) + values.astype(f">{kind}").tobytes()
        (HERE / f"{kind}.idx").write_bytes(contents)
    (HERE / "u1.idx.gz").write_bytes(gzip.compress((HERE / "u1.idx").read_bytes(), mtime=0))


def record_tokens() -> None:
    tokens = np.arange(65524, 65535)
    tokens.astype("<u2").tofile(HERE / "tokens.u16")
    tokens.astype("<u4").tofile(HERE / "tokens.u32")
    np.save(HERE / "tokens.npy", tokens)


def record_halves() -> None:
    """Values of every size that f16 has, with ties in both formats, and their bits in each."""
    generator = np.random.default_rng(0)
    spread = generator.uniform(-1, 1, 100) * 2.0 ** generator.integers(-28, 16, 100)
    ties = [1 + odd * 2.0**-bits for odd in (1, 3) for bits in (8, 11)] + [2.0**-25, 3 * 2.0**-25]
    edges = [0.0, -0.0, 65504, 2047.9, 1e-39, np.inf, -np.inf]
    values = torch.tensor([*spread, *ties, *edges], dtype=torch.float32)
    np.save(HERE / "unrounded.npy", values.numpy())
    for name, dtype in (("f16", torch.float16), ("bf16", torch.bfloat16)):
        np.save(HERE / f"{name}_bits.npy", values.to(dtype).view(torch.int16).numpy())
        np.save(HERE / f"{name}_values.npy", values.to(dtype).float().numpy())


def split_mix(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) % WORD
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % WORD
        yield bits ^ bits >> 31


def order(rows: int, seed: int, epoch: int) -> list[int]:
    draws = split_mix(next(split_mix(next(split_mix(seed)) ^ epoch)))
    indices = list(range(rows))
    for last in range(rows - 1, 0, -1):
        other = next(draws) % (last + 1)
        indices[last], indices[other] = indices[other], indices[last]
    return indices


if __name__ == "__main__":
    record_idx()
    record_tokens()
    record_halves()
    np.save(HERE / "orders.npy", np.array([order(23, 7, epoch) for epoch in range(3)], np.int32))
