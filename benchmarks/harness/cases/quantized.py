"""Language models from GGUF files, against llama.cpp on the same files."""

import ctypes
import functools
import mmap
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import gguf_files, native, timing, toolchain
from harness.case import Contest, Side, expect_close
from harness.decoder import Decoder
from harness.errors import BenchmarkError
from harness.peers import llama_cpp
from harness.runtime import Array

_PROMPT_TOKENS, _NEW_TOKENS = 128, 16
_TOKENS = [1000 + 37 * i % 9000 for i in range(4096)]
# Both sides round activations, and not in the same way.
_TOLERANCES = {"F16": 0.01}
_QUANTIZED_TOLERANCE = 0.1


@functools.lru_cache(maxsize=1)
def _filled_peers(file: Path, cached: int) -> dict[str, llama_cpp.Decoder]:
    """Filling takes minutes, so the rows that follow each other share it."""
    peers = {}
    for setting, flash in {"flash attention": True, "plain attention": False}.items():
        peer = peers[setting] = llama_cpp.Decoder(file, cached + _PROMPT_TOKENS, flash)
        peer.set_threads(len(os.sched_getaffinity(0)))
        if cached:
            peer.prefill(_TOKENS[:cached])
    return peers


def _reading(size: int, threads: int, scratch: Path) -> Side:
    """Only reads so many bytes, once for each token."""
    library = native.load("read_memory.c", scratch, "-march=native", "-lpthread")
    library.read_memory.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int]
    pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    pages.madvise(mmap.MADV_HUGEPAGE)
    memory = np.frombuffer(pages, np.uint8)
    memory[:] = 1

    def read() -> None:
        if library.read_memory(memory.ctypes.data, size, _NEW_TOKENS, threads) != 0:
            raise BenchmarkError(f"cannot start {threads} threads")

    return Side(read, calls=_NEW_TOKENS)


@dataclass(frozen=True)
class Generation:
    """A step reads a prompt, or decodes some tokens. Times are for one token."""

    model: str
    kind: str
    decodes: bool
    goal: float
    cached: int = 0
    peer: str = "llama.cpp"
    flops: None = None

    @property
    def name(self) -> str:
        work = "decoding" if self.decodes else "prompt"
        return f"{self.model} {self.kind}, {work}" + f" after {self.cached}" * (self.cached > 0)

    def compile(self, folder: Path) -> float:
        flags = ["--dim", f"context=1..{self.cached + _PROMPT_TOKENS}"]
        flags += ["--target", "x86-64-v3" if llama_cpp.ONLY_AVX2 else "host"]
        return toolchain.compile_model(gguf_files.model(self.model, self.kind), folder, flags=flags)

    def _step(self, decoder: Decoder | llama_cpp.Decoder) -> Array:
        decoder.rollback(self.cached)
        if not self.decodes:
            return decoder.prefill(_TOKENS[self.cached :][:_PROMPT_TOKENS])
        return [decoder.decode(token) for token in _TOKENS[self.cached :][:_NEW_TOKENS]][-1]

    def _side(self, decoder: Decoder | llama_cpp.Decoder) -> Side:
        calls = _NEW_TOKENS if self.decodes else _PROMPT_TOKENS
        return Side(functools.partial(self._step, decoder), calls=calls)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        file = gguf_files.model(self.model, self.kind)
        build, peers = llama_cpp.describe(), _filled_peers(file, self.cached)
        for peer in peers.values():
            peer.set_threads(threads)
        setting, theirs = timing.fastest({name: self._side(p) for name, p in peers.items()})
        with Decoder(folder, threads) as decoder:
            if self.cached:
                decoder.prefill(_TOKENS[: self.cached])

            def verify() -> None:
                tolerance = _TOLERANCES.get(self.kind, _QUANTIZED_TOLERANCE)
                expect_close(self.name, self._step(decoder), self._step(peers[setting]), tolerance)

            size = gguf_files.weight_bytes(file) + gguf_files.cache_bytes(file, self.cached)
            reading = _reading(size, threads, folder.parent) if self.decodes else None
            yield Contest(
                self._side(decoder), theirs, verify, f"{build}, {setting}", reading=reading
            )
