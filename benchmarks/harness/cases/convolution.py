"""A 2-d convolution or one of its gradients, against PyTorch in the fastest of its layouts."""

import timeit
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from harness import runtime, toolchain
from harness.case import Contest, Side, aligned, expect_close, unwritten
from harness.peers import pytorch
from harness.runtime import Array

Part = Literal["output", "input_gradient", "weight_gradient"]
PARTS: tuple[Part, ...] = ("output", "input_gradient", "weight_gradient")

# oneDNN's own layout also makes PyTorch use that library where it would choose slower code.
_LAYOUTS: list[Callable[[torch.Tensor], torch.Tensor]] = [
    lambda tensor: tensor,
    lambda tensor: tensor.contiguous(memory_format=torch.channels_last),
    lambda tensor: tensor.to_mkldnn(),
]


@dataclass(frozen=True)
class Layer:
    """Padded by half its window."""

    inputs: int
    outputs: int
    side: int
    window: int
    stride: int = 1
    groups: int = 1
    batch: int = 8

    @property
    def output_side(self) -> int:
        return (self.side + self.window // 2 * 2 - self.window) // self.stride + 1


@dataclass(frozen=True)
class Convolution:
    layer: Layer
    part: Part
    goal: float = 0.5
    peer: str = pytorch.NAME

    @property
    def name(self) -> str:
        a = self.layer
        groups = f" in {a.groups} groups" if a.groups > 1 else ""
        return (
            f"conv {a.window}x{a.window}/{a.stride}, {a.inputs} to {a.outputs}{groups}, "
            f"{a.batch}x{a.side}x{a.side}, {self.part.replace('_', ' ')}"
        )

    @property
    def flops(self) -> int:
        a = self.layer
        return 2 * a.batch * a.outputs * (a.inputs // a.groups) * (a.output_side * a.window) ** 2

    def compile(self, folder: Path) -> float:
        sizes = {f"CONV_{name.upper()}": value for name, value in vars(self.layer).items()}
        return toolchain.compile_model(toolchain.MODELS / "convolution.cpp", folder, sizes)

    def _operands(self) -> list[Array]:
        """The input, the weight, and then the bias or the output's gradient."""
        a = self.layer
        shapes = [
            (a.batch, a.inputs, a.side, a.side),
            (a.outputs, a.inputs // a.groups, a.window, a.window),
            (a.outputs,)
            if self.part == "output"
            else (a.batch, a.outputs, a.output_side, a.output_side),
        ]
        random = np.random.default_rng(0)
        return [aligned(random.standard_normal(shape, np.float32)) for shape in shapes]

    def _peer_step(
        self, operands: Sequence[Array], arrange: Callable[[torch.Tensor], torch.Tensor]
    ) -> Callable[[], torch.Tensor]:
        """The operands change their layout here, untimed."""
        x, w, third = map(torch.from_numpy, operands)
        x = arrange(x)
        w = w if x.is_mkldnn else arrange(w)
        third = third if self.part == "output" else arrange(third)
        a = self.layer
        options = ([a.stride] * 2, [a.window // 2] * 2, [1, 1], False, [0, 0], a.groups)
        if self.part == "output":
            return lambda: torch.convolution(x, w, third, *options)
        index = 0 if self.part == "input_gradient" else 1
        wanted = [i == index for i in range(3)]
        backward = torch.ops.aten.convolution_backward.default
        return lambda: backward(third, x, w, None, *options, wanted)[index]

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        operands = self._operands()
        pytorch.configure(threads)
        step = min(
            (self._peer_step(operands, layout) for layout in _LAYOUTS),
            key=lambda candidate: min(timeit.repeat(candidate, number=1, repeat=5)),
        )
        ours = unwritten(step().shape)

        with runtime.Model(folder, {}, threads) as model:
            ingot = Side(model.bind(self.part, operands, [ours]))

            def verify() -> None:
                ingot.step()
                expect_close(self.name, ours, step().to_dense().numpy(), tolerance=1e-5)

            yield Contest(ingot, Side(step), verify)
