"""Softmax and layer norm over the rows of a matrix, against PyTorch."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from safetensors.numpy import load_file
from torch.nn import functional

from harness import runtime, toolchain
from harness.case import Contest, Side, aligned, expect_close
from harness.peers import pytorch

_MODEL = toolchain.MODELS / "rows.cpp"


@dataclass(frozen=True)
class Rows:
    entry: Literal["softmax", "layer norm"]
    rows: int
    columns: int
    goal: float = 1.0
    peer: str = pytorch.NAME
    flops: None = None

    @property
    def name(self) -> str:
        return f"{self.entry} {self.rows}x{self.columns}"

    def compile(self, folder: Path) -> float:
        macros = {"ROWS": self.rows, "COLUMNS": self.columns}
        toolchain.expect_one_kernel_an_entry(_MODEL, macros)
        return toolchain.compile_model(_MODEL, folder, macros)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        weights = load_file(folder / "weights.safetensors")
        x = aligned(np.random.default_rng(0).standard_normal((self.rows, self.columns), np.float32))
        ours = aligned(np.full_like(x, np.nan))
        given, weight, bias = map(torch.from_numpy, (x, weights["weight"], weights["bias"]))
        pytorch.configure(threads)

        def theirs() -> torch.Tensor:
            if self.entry == "softmax":
                return torch.softmax(given, -1)
            return functional.layer_norm(given, (self.columns,), weight, bias)

        with runtime.Model(folder, weights, threads) as model:
            ingot = Side(model.bind(self.entry, [x], [ours]))

            def verify() -> None:
                ingot.step()
                expect_close(self.entry, ours, theirs().numpy(), tolerance=1e-6)

            yield Contest(ingot, Side(theirs), verify)
