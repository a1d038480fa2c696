"""An f32 product by a constant matrix, against ONNX Runtime."""

import zlib
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from harness import cache, graphs, inference, toolchain
from harness.case import Contest, aligned
from harness.peers import onnx_runtime


@dataclass(frozen=True)
class Product:
    m: int
    k: int
    n: int
    goal: float = 0.9
    peer: str = onnx_runtime.NAME

    @property
    def name(self) -> str:
        return f"product {self.m}x{self.k}x{self.n}"

    @property
    def flops(self) -> int:
        return 2 * self.m * self.k * self.n

    def compile(self, folder: Path) -> float:
        sizes = {"PRODUCT_M": self.m, "PRODUCT_K": self.k, "PRODUCT_N": self.n}
        return toolchain.compile_model(toolchain.MODELS / "product.cpp", folder, sizes)

    def contest(self, folder: Path, threads: int) -> AbstractContextManager[Contest]:
        matrix = load_file(folder / "weights.safetensors")["b"]
        # The name follows the weights, which come from Ingot's initialiser.
        name = f"products/{self.m}x{self.k}x{self.n}-{zlib.crc32(matrix.tobytes()):08x}.onnx"
        file = cache.cached(name, lambda file: graphs.product(file, self.m, matrix))
        a = aligned(np.random.default_rng(0).standard_normal((self.m, self.k), np.float32))
        work = inference.Work({"": file}, {"a": a}, {"c": (self.m, self.n)}, tolerance=1e-5)
        return inference.contest(work, folder, threads)
