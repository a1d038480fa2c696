"""A compiled language model, with its cache at full capacity."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from harness import runtime, toolchain


class Decoder(runtime.Model):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(folder, load_file(folder / "weights.safetensors"), threads)
        entries = json.loads(toolchain.run(toolchain.INGOT, "inspect", folder, "--json"))["entries"]
        shape = next(entry for entry in entries if entry["name"] == "decode")["outputs"][0]["shape"]
        self.logits = np.empty(shape, np.float32)
        self._token, self._length = np.zeros((), np.int32), np.zeros((), np.int64)
        self._decode = self.bind("decode", [self._token], [self.logits])
        self._rollback = self.bind("rollback", [self._length], [])

    def prefill(self, tokens: Sequence[int]) -> runtime.Array:
        self.bind("prefill", [np.array(tokens, np.int32)], [self.logits])()
        return self.logits

    def decode(self, token: int) -> runtime.Array:
        self._token[...] = token
        self._decode()
        return self.logits

    def rollback(self, length: int) -> None:
        self._length[...] = length
        self._rollback()
