"""An f32 product by a constant matrix, against ONNX Runtime."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from safetensors.numpy import load_file

from harness import runtime, toolchain
from harness.case import Contest, Side, aligned, expect_close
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

    def compile(self, folder: Path) -> None:
        sizes = {"PRODUCT_M": self.m, "PRODUCT_K": self.k, "PRODUCT_N": self.n}
        toolchain.compile_model(toolchain.MODELS / "product.cpp", folder, sizes)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        weights = load_file(folder / "weights.safetensors")
        a = aligned(np.random.default_rng(0).standard_normal((self.m, self.k), np.float32))
        # An element that is never written stays NaN, and fails the comparison.
        unwritten = np.full((self.m, self.n), np.nan, np.float32)
        ours, theirs = aligned(unwritten), aligned(unwritten)

        inputs, outputs = {"a": a}, {"c": theirs}
        nodes = [onnx.helper.make_node("MatMul", ["a", "b"], ["c"])]
        graph = onnx_runtime.make_model(nodes, inputs, outputs, weights)
        peer = Side(onnx_runtime.bind(graph, inputs, outputs, threads))

        with runtime.Model(folder, weights, threads) as model:
            ingot = Side(model.bind("main", [a], [ours]))

            def verify() -> None:
                ingot.step()
                peer.step()
                expect_close("the product", ours, theirs, tolerance=1e-5)

            yield Contest(ingot, peer, verify)
