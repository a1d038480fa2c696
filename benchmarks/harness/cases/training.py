"""One training step of examples/fashion, against PyTorch with its fused AdamW."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from torch.nn import functional

from harness import runtime, toolchain
from harness.case import Contest, Side, aligned, expect_close
from harness.peers import pytorch
from harness.runtime import Array

_PARAMETERS = ("hidden.weight", "hidden.bias", "out.weight", "out.bias")
_VERIFIED_STEPS = 5


class _TorchTrainer:
    """The example's model, without the cost of calling through nn.Module."""

    def __init__(self, start: Mapping[str, Array], x: Array, labels: Array) -> None:
        self._start = start
        self._x = torch.from_numpy(x)
        self._labels = torch.from_numpy(labels).long()
        self.reset()

    def reset(self) -> None:
        self.parameters = {
            name: torch.tensor(self._start[name], requires_grad=True) for name in _PARAMETERS
        }
        rate = float(self._start["adam.lr"])
        self._adam = torch.optim.AdamW(self.parameters.values(), lr=rate, fused=True)

    def step(self) -> torch.Tensor:
        p = self.parameters
        self._adam.zero_grad(set_to_none=True)
        hidden = functional.linear(self._x, p["hidden.weight"], p["hidden.bias"]).relu_()
        logits = functional.linear(hidden, p["out.weight"], p["out.bias"])
        loss = functional.cross_entropy(logits, self._labels)
        loss.backward()
        self._adam.step()
        return loss


@dataclass(frozen=True)
class TrainingStep:
    batch: int
    goal: float = 1.2
    peer: str = pytorch.NAME
    flops: None = None

    @property
    def name(self) -> str:
        return f"training step 784-256-10, batch {self.batch}"

    def compile(self, folder: Path) -> None:
        toolchain.compile_model(toolchain.EXAMPLE, folder)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        start = load_file(folder / "weights.safetensors")
        random = np.random.default_rng(0)
        x = aligned(random.random((self.batch, 784), np.float32))
        labels = aligned(random.integers(10, size=self.batch, dtype=np.int32))
        loss = np.full((), np.nan, np.float32)

        pytorch.configure(threads)
        trainer = _TorchTrainer(start, x, labels)
        # Each turn starts afresh. Thousands of steps on one batch would leave the faster side, and
        # only that one, with subnormal gradients and moments, which some CPUs are slow at.
        peer = Side(trainer.step, trainer.reset)

        with runtime.Model(folder, start, threads) as model:
            ingot = Side(model.bind("train", [x, labels], [loss]), lambda: model.set(start))

            def verify() -> None:
                ingot.reset()
                peer.reset()
                for step in range(1, _VERIFIED_STEPS + 1):
                    ingot.step()
                    expect_close(f"loss {step}", loss, trainer.step().item(), tolerance=1e-3)
                # The changes are compared, because the starting values would hide a wrong one. The
                # tolerance allows for a unit that rounding puts on the other side of relu's kink.
                for name, parameter in trainer.parameters.items():
                    ours = model.get(name, like=start[name]) - start[name]
                    theirs = parameter.detach().numpy() - start[name]
                    expect_close(f"the change in {name}", ours, theirs, tolerance=2e-2)

            yield Contest(ingot, peer, verify)
