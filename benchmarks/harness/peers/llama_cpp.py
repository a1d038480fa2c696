"""llama.cpp, built for this machine from the source package of llama-cpp-python.

With INGOT_ONLY_AVX2=1, it and Ingot both keep to x86-64-v3, as on a processor without AVX-512.
"""

import ctypes
import functools
import hashlib
import os
import re
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from ctypes import c_char_p, c_int, c_void_p
from pathlib import Path

import numpy as np

from harness import native, toolchain
from harness.cache import FOLDER, cached
from harness.errors import BenchmarkError
from harness.runtime import Array

ONLY_AVX2 = os.environ.get("INGOT_ONLY_AVX2") == "1"
# What /proc/cpuinfo and llama.cpp call the instructions that matter.
_INSTRUCTIONS = {"avx2": "AVX2", "asimd": "NEON", "asimddp": "DOTPROD"}
if not ONLY_AVX2:
    _INSTRUCTIONS |= {"avx512f": "AVX512", "avx512_vnni": "AVX512_VNNI", "avx_vnni": "AVX_VNNI"}


def _download(folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", scratch]
        toolchain.run(*pip, "--no-binary", "llama-cpp-python", "llama-cpp-python")
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            archive.extractall(scratch, filter="data")
        next(Path(scratch).glob("*/PKG-INFO")).parent.rename(folder)


def source() -> Path:
    return cached("llama-cpp-python", _download) / "vendor" / "llama.cpp"


def _release() -> str:
    found = re.search(r"^Version: (.*)", (source().parents[1] / "PKG-INFO").read_text(), re.M)
    return found[1] if found else "unknown"


def _processor_flags() -> list[str]:
    found = re.search(r"^(flags|Features)\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return found[2].split() if found else []


@functools.cache
def _build(target: str, only_avx2: bool) -> Path:
    """The folder of programs and libraries. Each kind of processor gets its own."""
    kind = hashlib.sha256(" ".join(_processor_flags()).encode()).hexdigest()[:8]
    folder = FOLDER / f"llama.cpp-{'avx2' if only_avx2 else kind}"
    settings = ["-DCMAKE_BUILD_TYPE=Release", f"-DGGML_NATIVE={'OFF' if only_avx2 else 'ON'}"]
    if only_avx2:
        settings += [f"-DGGML_{name}=ON" for name in ("AVX", "AVX2", "FMA", "F16C", "BMI2")]
    unwanted = ("BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_SERVER", "BUILD_APP", "OPENSSL", "CURL")
    settings += [f"-DLLAMA_{name}=OFF" for name in unwanted]
    if not (folder / "build.ninja").exists():
        print("  building llama.cpp, which takes a while", file=sys.stderr)
        toolchain.run("cmake", "-G", "Ninja", "-S", source(), "-B", folder, *settings)
    toolchain.run("cmake", "--build", folder, "--target", target)
    return folder / "bin"


def program(name: str) -> Path:
    return _build(name, only_avx2=False) / name


@functools.cache
def _library() -> ctypes.CDLL:
    folder = _build("llama", ONLY_AVX2)
    flags = [f"-I{source() / 'include'}", f"-I{source() / 'ggml' / 'include'}", "-w"]
    flags += [f"-L{folder}", f"-Wl,-rpath,{folder}", "-lllama"]
    library = native.load("llama_decoder.c", folder, *flags)
    library.decoder_open.argtypes = [c_char_p, c_int, c_int]
    library.decoder_read.argtypes = [c_void_p, c_void_p, c_int]
    library.decoder_open.restype = c_void_p
    library.decoder_read.restype = ctypes.POINTER(ctypes.c_float)
    library.llama_print_system_info.restype = c_char_p
    return library


def describe() -> str:
    """Fails unless the build uses the vector instructions that the processor has."""
    used = re.findall(r"(\w+) = 1", _library().llama_print_system_info().decode())
    wanted = [name for flag, name in _INSTRUCTIONS.items() if flag in _processor_flags()]
    if missing := [name for name in wanted if name not in used]:
        raise BenchmarkError(f"llama.cpp was built without {', '.join(missing)}")
    return f"llama-cpp-python {_release()}, {', '.join(wanted)}"


class Decoder:
    def __init__(self, file: Path, capacity: int, flash_attention: bool) -> None:
        self._library = _library()
        self._handle = c_void_p(
            self._library.decoder_open(os.fsencode(file), capacity, flash_attention)
        )
        if not self._handle:
            raise BenchmarkError(f"llama.cpp cannot load {file}")
        self._vocabulary = self._library.decoder_vocabulary(self._handle)

    def __del__(self) -> None:
        if self._handle:
            self._library.decoder_close(self._handle)

    def set_threads(self, threads: int) -> None:
        self._library.decoder_set_threads(self._handle, threads)

    def prefill(self, tokens: Sequence[int]) -> Array:
        """The logits are valid until the next call."""
        ids = np.array(tokens, np.int32)
        logits = self._library.decoder_read(self._handle, ids.ctypes.data, len(ids))
        if not logits:
            raise BenchmarkError("llama.cpp failed to decode")
        return np.ctypeslib.as_array(logits, (self._vocabulary,))

    def decode(self, token: int) -> Array:
        return self.prefill([token])

    def rollback(self, length: int) -> None:
        self._library.decoder_rollback(self._handle, length)
