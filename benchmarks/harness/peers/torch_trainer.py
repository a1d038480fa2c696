"""Trains a network on one batch with PyTorch's fused AdamW, eagerly or through torch.compile."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
import torch._dynamo  # an optimizer imports this anyway, and it is no cost of the model
from safetensors import safe_open
from torch.nn import functional

from harness import cache
from harness.peers.torch_models import Network, Parameters
from harness.runtime import Array

_OPTIMIZER = "adam."  # the scope of Ingot's optimizer


@dataclass(frozen=True)
class Setting:
    compiled: bool = False
    channels_last: bool = False

    def __str__(self) -> str:
        return ("compiled" if self.compiled else "eager") + ", channels last" * self.channels_last


class Trainer:
    """Starts from the values in Ingot's weights file."""

    def __init__(
        self, network: Network, weights: Path, x: Array, labels: Array, setting: Setting
    ) -> None:
        self._weights = weights
        self._setting = setting
        self._x = self._arranged(torch.from_numpy(x))
        self._labels = torch.from_numpy(labels).long().flatten()

        def loss(parameters: Parameters, x: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
            return functional.cross_entropy(network(parameters, x), labels)

        self._loss = (
            torch.compile(loss, fullgraph=True, dynamic=False) if setting.compiled else loss
        )
        self.reset()

    def reset(self) -> None:
        with safe_open(self._weights, "pt") as file:
            names = [name for name in file.offset_keys() if not name.startswith(_OPTIMIZER)]
            self.parameters = {
                n: self._arranged(file.get_tensor(n)).requires_grad_() for n in names
            }
            rate = file.get_tensor(f"{_OPTIMIZER}lr").item()
        self._adam = torch.optim.AdamW(self.parameters.values(), lr=rate, fused=True)

    def step(self) -> torch.Tensor:
        self._adam.zero_grad(set_to_none=True)
        loss = self._loss(self.parameters, self._x, self._labels)
        loss.backward()
        self._adam.step()
        return loss

    def _arranged(self, tensor: torch.Tensor) -> torch.Tensor:
        """A copy in PyTorch's own, aligned memory."""
        last = self._setting.channels_last and tensor.ndim == 4
        return tensor.clone(memory_format=torch.channels_last if last else torch.contiguous_format)


def forget_compiled_code() -> None:
    """The code is made for one number of threads. What is on disk is kept from run to run."""
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(cache.FOLDER / "inductor")
    torch.compiler.reset()


def start_lean(
    network: Network, weights: Path, x: Array, labels: Array, threads: int
) -> Callable[[], object]:
    """For measuring memory: no compiler in the process, and an allocator that gives pages back."""
    torch.set_num_threads(threads)
    return Trainer(network, weights, x, labels, Setting()).step
