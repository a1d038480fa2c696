"""Whole networks at batch 1, which Ingot and ONNX Runtime read from the same file."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import cache, exports, inference, toolchain
from harness.case import Contest, aligned
from harness.peers import onnx_fusions, onnx_runtime

_TOLERANCE = 1e-4
_HEADS = 12  # in each of the transformers
_VOCABULARY = 30522


@dataclass(frozen=True)
class Encoder:
    """A BERT. If it has a `longest`, Ingot compiles it for every length up to that."""

    name: str
    export: exports.Export
    goal: float
    length: int
    width: int
    longest: int | None = None
    peer: str = onnx_runtime.NAME
    flops: None = None

    def compile(self, folder: Path) -> float:
        bounds = ["--dim", "batch_size=1", "--dim", f"sequence_length=1..{self.longest}"]
        flags = bounds if self.longest else []
        return toolchain.compile_model(_exported(self.export), folder, flags=flags)

    def contest(self, folder: Path, threads: int) -> AbstractContextManager[Contest]:
        ids = np.random.default_rng(0).integers(_VOCABULARY, size=(1, self.length))
        work = inference.Work(
            onnx_fusions.forms(_exported(self.export), "bert", _HEADS, self.width),
            {
                "input_ids": aligned(ids),
                "attention_mask": aligned(np.ones_like(ids)),
                "token_type_ids": aligned(ids % 2),
            },
            {"last_hidden_state": (1, self.length, self.width)},
            _TOLERANCE,
            {"batch_size": 1, "sequence_length": self.length} if self.longest else {},
        )
        return inference.contest(work, folder, threads)


@dataclass(frozen=True)
class Classifier:
    name: str
    export: exports.Export
    goal: float
    transformer_width: int | None = None
    peer: str = onnx_runtime.NAME
    flops: None = None

    def compile(self, folder: Path) -> float:
        return toolchain.compile_model(_exported(self.export), folder)

    def contest(self, folder: Path, threads: int) -> AbstractContextManager[Contest]:
        file, width = _exported(self.export), self.transformer_width
        image = np.random.default_rng(0).standard_normal((1, *exports.IMAGE), np.float32)
        work = inference.Work(
            onnx_fusions.forms(file, "vit", _HEADS, width) if width else {"": file},
            {"pixel_values": aligned(image)},
            {"logits": (1, exports.CLASSES)},
            _TOLERANCE,
        )
        return inference.contest(work, folder, threads)


def _exported(export: exports.Export) -> Path:
    return cache.cached(f"{export.__name__}.onnx", export)
