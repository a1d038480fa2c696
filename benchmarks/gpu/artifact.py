"""A compiled model, called on PyTorch's tensors: on the GPU for CUDA, and else on the host."""

import ctypes
import functools
import itertools
import os
from collections.abc import Callable, Mapping
from ctypes import byref, c_char_p, c_int32, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import torch

from harness import capi
from harness.errors import BenchmarkError

BUNDLE = Path(__file__).resolve().parent.parent
Tensors = Mapping[str, torch.Tensor]

_DEVICE_CUDA = 2
_TORCH_DTYPES = {code: getattr(torch, name) for name, code in capi.DTYPES.items()}
_CODES = {dtype: code for code, dtype in _TORCH_DTYPES.items()}


class _GpuInfo(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("device", c_int32),
        ("name", c_char_p),
        ("context", c_void_p),
        ("device_id", c_void_p),
        ("library_products", c_uint64),
        ("graph_launches", c_uint64),
    )


def target() -> str:
    return (BUNDLE / "target").read_text().strip()


def device() -> str:
    return "cuda" if target() == "cuda" else "cpu"


@functools.cache
def _library(name: str) -> ctypes.CDLL:
    path = BUNDLE / "lib" / f"libingot_{name}.so"
    if name == "runtime":
        return capi.load(path)
    _library("runtime")
    return ctypes.CDLL(str(path))


def _check(status: int) -> None:
    if status != 0:
        raise BenchmarkError(_library("runtime").ingot_error_message().decode())


def _view(tensor: torch.Tensor) -> capi.Tensor:
    size = ctypes.sizeof(capi.Tensor)
    return capi.Tensor(
        size, _CODES[tensor.dtype], tensor.ndim, tuple(tensor.shape), tensor.data_ptr()
    )


class Artifact:
    """It lives as long as its process."""

    def __init__(self, folder: Path) -> None:
        api = self._api = _library("runtime")
        _library("gpu").ingot_gpu_enable()
        library, self._weights, self._context = c_void_p(), c_void_p(), c_void_p()
        _check(api.ingot_library_open(os.fsencode(folder), byref(library)))
        self._artifact = api.ingot_library_artifact(library)
        _check(api.ingot_weights_create(self._artifact, None, byref(self._weights)))
        if (weights := folder / "weights.safetensors").exists():
            _check(_library("files").ingot_weights_load(self._weights, os.fsencode(weights)))
        _check(api.ingot_context_create(self._weights, None, byref(self._context)))

    def _describe(self, function: Callable[..., int], *entry: c_int32) -> list[capi.TensorInfo]:
        found = []
        for index in itertools.count():
            info = capi.TensorInfo(ctypes.sizeof(capi.TensorInfo))
            if function(self._artifact, *entry, index, byref(info)) != 0:
                break
            found.append(info)
        return found

    def variables(self) -> dict[str, tuple[tuple[int, ...], torch.dtype]]:
        return {
            info.name.decode(): (tuple(info.shape[: info.rank]), _TORCH_DTYPES[info.dtype])
            for info in self._describe(self._api.ingot_describe_variable)
        }

    def unused(self, *, library: bool, graphs: bool) -> list[str]:
        """Of those asked for, what no call has used on CUDA. Results alone would not show it."""
        info = _GpuInfo(ctypes.sizeof(_GpuInfo))
        _check(_library("gpu").ingot_gpu_describe(self._weights, byref(info)))
        missing = {
            "no product went to cuBLASLt": library and not info.library_products,
            "no call was replayed as a graph": graphs and not info.graph_launches,
        }
        return [text for text, holds in missing.items() if holds and device() == "cuda"]

    def set(self, name: str, value: torch.Tensor) -> None:
        on_host = value.cpu().contiguous()
        _check(self._api.ingot_weights_set(self._weights, name.encode(), byref(_view(on_host))))

    def bind(self, entry: str, inputs: Tensors, outputs: Tensors) -> Callable[[], None]:
        """Builds the arguments once, so that the function it returns is little but the call."""
        index = c_int32()
        _check(self._api.ingot_find_entry(self._artifact, entry.encode(), byref(index)))
        arguments: list[Any] = [self._context, index]
        for describe, given in (
            (self._api.ingot_describe_input, inputs),
            (self._api.ingot_describe_output, outputs),
        ):
            views = [_view(given[info.name.decode()]) for info in self._describe(describe, index)]
            arguments += [(capi.Tensor * len(views))(*views), len(views)]
        options = capi.CallOptions(ctypes.sizeof(capi.CallOptions))
        if device() == "cuda":
            options.device, options.stream = _DEVICE_CUDA, torch.cuda.current_stream().cuda_stream

        # The views hold bare addresses, so the function keeps their tensors.
        def call(_kept: object = (inputs, outputs)) -> None:
            _check(self._api.ingot_call(*arguments, byref(options)))

        return call
