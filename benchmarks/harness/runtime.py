"""Calls a compiled model through <ingot/runtime.h>, with ctypes."""

import ctypes
import functools
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_int32, c_int64, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from harness import toolchain
from harness.errors import BenchmarkError

Array = npt.NDArray[Any]

_MAX_RANK = 8
_DTYPES = {
    "bool": 1,
    "int8": 2,
    "int16": 3,
    "int32": 4,
    "int64": 5,
    "uint8": 6,
    "uint16": 7,
    "uint32": 8,
    "uint64": 9,
    "float16": 10,
    "float32": 12,
    "float64": 13,
}


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("rank", c_int64),
        ("shape", c_int64 * _MAX_RANK),
        ("data", c_void_p),
    )


class _ContextOptions(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("threads", c_int32),
        ("limits", c_void_p),
        ("limit_count", c_int32),
        ("memory", c_void_p),
        ("memory_bytes", c_uint64),
        ("parallel_for", c_void_p),
        ("pool", c_void_p),
    )


@functools.cache
def _api() -> ctypes.CDLL:
    status, handle, new_handle, tensors = c_int32, c_void_p, POINTER(c_void_p), POINTER(_Tensor)
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "ingot_error_message": (c_char_p, []),
        "ingot_library_open": (status, [c_char_p, new_handle]),
        "ingot_library_artifact": (handle, [handle]),
        "ingot_library_close": (None, [handle]),
        "ingot_find_entry": (status, [handle, c_char_p, POINTER(c_int32)]),
        "ingot_weights_create": (status, [handle, c_void_p, new_handle]),
        "ingot_weights_destroy": (None, [handle]),
        "ingot_weights_set": (status, [handle, c_char_p, tensors]),
        "ingot_weights_get": (status, [handle, c_char_p, tensors]),
        "ingot_context_create": (status, [handle, POINTER(_ContextOptions), new_handle]),
        "ingot_context_destroy": (None, [handle]),
        "ingot_call": (status, [handle, c_int32, tensors, c_int32, tensors, c_int32, c_void_p]),
    }
    library = ctypes.CDLL(str(toolchain.RUNTIME))
    for name, (result, parameters) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


def _check(status: int) -> None:
    if status != 0:
        raise BenchmarkError(_api().ingot_error_message().decode())


def _tensor(array: Array) -> _Tensor:
    """A view of the array's memory."""
    if not array.flags.c_contiguous:
        raise ValueError("the runtime takes dense, row-major arrays")
    dtype = _DTYPES[array.dtype.name]
    return _Tensor(ctypes.sizeof(_Tensor), dtype, array.ndim, array.shape, array.ctypes.data)


class Model:
    """A folder from `ingot compile`, with one set of weights and one context."""

    def __init__(self, folder: Path, variables: Mapping[str, Array], threads: int) -> None:
        api = _api()
        self._bound: list[Array] = []
        library, self._weights, self._context = c_void_p(), c_void_p(), c_void_p()
        options = _ContextOptions(ctypes.sizeof(_ContextOptions), threads)
        with ExitStack() as handles:
            _check(api.ingot_library_open(os.fsencode(folder), byref(library)))
            handles.callback(api.ingot_library_close, library)
            self._artifact = api.ingot_library_artifact(library)
            _check(api.ingot_weights_create(self._artifact, None, byref(self._weights)))
            handles.callback(api.ingot_weights_destroy, self._weights)
            self.set(variables)
            _check(api.ingot_context_create(self._weights, byref(options), byref(self._context)))
            handles.callback(api.ingot_context_destroy, self._context)
            self._handles = handles.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._handles.close()

    def set(self, variables: Mapping[str, Array]) -> None:
        for name, value in variables.items():
            _check(_api().ingot_weights_set(self._weights, name.encode(), byref(_tensor(value))))

    def get(self, name: str, like: Array) -> Array:
        value = np.empty_like(like)
        _check(_api().ingot_weights_get(self._weights, name.encode(), byref(_tensor(value))))
        return value

    def bind(
        self, entry: str, inputs: Sequence[Array], outputs: Sequence[Array]
    ) -> Callable[[], None]:
        """Builds the arguments once, so that the function it returns is little but the call."""
        index = c_int32()
        _check(_api().ingot_find_entry(self._artifact, entry.encode(), byref(index)))
        arguments: list[object] = [self._context, index]
        for arrays in (inputs, outputs):
            arguments += [(_Tensor * len(arrays))(*map(_tensor, arrays)), c_int32(len(arrays))]
        # The tensors hold bare addresses, so their arrays must live as long as the model.
        self._bound += [*inputs, *outputs]
        call = functools.partial(_api().ingot_call, *arguments, None)
        return lambda: _check(call())
