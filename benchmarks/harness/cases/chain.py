"""A chain of ten elementwise ops, against copying the same bytes."""

import ctypes
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import runtime, toolchain
from harness.case import Contest, Side, aligned, expect_close

_MODEL = toolchain.MODELS / "chain.cpp"


@dataclass(frozen=True)
class Chain:
    length: int
    goal: float = 0.8
    peer: str = "memcpy"
    flops: None = None

    @property
    def name(self) -> str:
        return f"chain of ten elementwise ops, {self.length} floats"

    def compile(self, folder: Path) -> float:
        macros = {"CHAIN_LENGTH": self.length}
        toolchain.expect_one_kernel_an_entry(_MODEL, macros)
        return toolchain.compile_model(_MODEL, folder, macros)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        x = aligned(np.random.default_rng(0).standard_normal(self.length, np.float32))
        ours, copy = aligned(np.full_like(x, np.nan)), aligned(np.full_like(x, np.nan))
        shares = [
            (to.ctypes.data, source.ctypes.data, source.nbytes)
            for to, source in zip(
                np.array_split(copy, threads), np.array_split(x, threads), strict=True
            )
        ]

        with runtime.Model(folder, {}, threads) as model, ThreadPoolExecutor(threads) as pool:

            def copy_in_shares() -> None:
                # ctypes lets go of the interpreter's lock while it copies.
                others = [pool.submit(ctypes.memmove, *share) for share in shares[1:]]
                ctypes.memmove(*shares[0])
                for other in others:
                    other.result()

            ingot = Side(model.bind("main", [x], [ours]))

            def verify() -> None:
                ingot.step()
                copy_in_shares()
                a = np.sqrt(np.abs(x * 1.5 + 0.25))
                expected = np.minimum(np.maximum(a - x, -1) * x + a, 4) / 3
                expect_close("the chain", ours, expected, tolerance=1e-6)
                expect_close("the copy", copy, x, tolerance=0)

            yield Contest(ingot, Side(copy_in_shares), verify)
