"""One training step with AdamW, against the fastest of PyTorch's ways to take it."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from harness import memory, runtime, timing, toolchain
from harness.case import Contest, Side, aligned, expect_close, unwritten
from harness.peers import pytorch, torch_models, torch_trainer
from harness.peers.torch_trainer import Setting, Trainer
from harness.runtime import Array

_VERIFIED_STEPS = 4


@dataclass(frozen=True)
class TrainingStep:
    name: str
    goal: float
    source: Path
    network: torch_models.Network
    shape: tuple[int, ...]
    classes: int
    reads_tokens: bool = False
    """Each position of the input then holds a class, and has a label."""
    peer: str = pytorch.NAME
    flops: None = None

    def compile(self, folder: Path) -> float:
        return toolchain.compile_model(self.source, folder)

    def _batch(self) -> tuple[Array, Array]:
        random = np.random.default_rng(0)

        def classes(shape: tuple[int, ...]) -> Array:
            return aligned(random.integers(self.classes, size=shape, dtype=np.int32))

        if self.reads_tokens:
            return classes(self.shape), classes(self.shape)
        return aligned(random.random(self.shape, np.float32)), classes(self.shape[:1])

    def _fastest_trainer(self, weights: Path, x: Array, labels: Array) -> tuple[str, Trainer]:
        torch_trainer.forget_compiled_code()
        layouts = (False, True) if x.ndim == 4 else (False,)
        settings = [Setting(compiled, last) for compiled in (False, True) for last in layouts]
        trainers = {str(s): Trainer(self.network, weights, x, labels, s) for s in settings}
        setting, _ = timing.fastest({name: Side(t.step, t.reset) for name, t in trainers.items()})
        return setting, trainers[setting]

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        weights = folder / "weights.safetensors"
        start, (x, labels), loss = load_file(weights), self._batch(), unwritten(())

        pytorch.configure(threads)
        setting, trainer = self._fastest_trainer(weights, x, labels)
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
                    expect_close(f"loss {step}", loss, trainer.step().item(), tolerance=1e-4)
                _compare_changes(model, trainer, start)

            lean = functools.partial(
                torch_trainer.start_lean, self.network, weights, x, labels, threads
            )
            inputs = {"x": x, "label": labels}
            peak = functools.partial(memory.measure, folder, "train", inputs, threads, lean)
            yield Contest(ingot, peer, verify, setting, memory=peak)


def _compare_changes(model: runtime.Model, trainer: Trainer, start: Mapping[str, Array]) -> None:
    """The starting values would hide a wrong change.

    The tolerance allows for a unit that rounding puts on the other side of relu's kink.
    """
    for name, parameter in trainer.parameters.items():
        ours = model.get(name, like=start[name]) - start[name]
        theirs = parameter.detach().numpy() - start[name]
        expect_close(f"the change in {name}", ours, theirs, tolerance=2e-2)


MLP = TrainingStep(
    "MLP 784-256-10, batch 128", 1.5, toolchain.EXAMPLE, torch_models.mlp, (128, 784), classes=10
)
CONVNET = TrainingStep(
    "convnet 32-64, batch 128",
    2.0,
    toolchain.MODELS / "convnet.cpp",
    torch_models.convnet,
    (128, 1, 28, 28),
    classes=10,
)
GPT = TrainingStep(
    "GPT, 4 layers, 8x256 tokens",
    1.5,
    toolchain.MODELS / "gpt.cpp",
    torch_models.gpt,
    (8, 256),
    classes=1024,
    reads_tokens=True,
)
