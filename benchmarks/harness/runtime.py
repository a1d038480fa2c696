"""Calls a compiled model through <ingot/runtime.h>, with ctypes."""

import ctypes
import functools
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from ctypes import byref, c_int32, c_void_p
from pathlib import Path
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from harness import capi, toolchain
from harness.errors import BenchmarkError

Array = npt.NDArray[Any]


@functools.cache
def _api() -> ctypes.CDLL:
    return capi.load(toolchain.RUNTIME)


def _check(status: int) -> None:
    if status != 0:
        raise BenchmarkError(_api().ingot_error_message().decode())


def _tensor(array: Array) -> capi.Tensor:
    """A view of the array's memory."""
    if not array.flags.c_contiguous:
        raise ValueError("the runtime takes dense, row-major arrays")
    dtype = capi.DTYPES[array.dtype.name]
    return capi.Tensor(
        ctypes.sizeof(capi.Tensor), dtype, array.ndim, array.shape, array.ctypes.data
    )


class Model:
    """A folder from `ingot compile`, with one set of weights and one context."""

    def __init__(self, folder: Path, variables: Mapping[str, Array], threads: int) -> None:
        api = _api()
        self._bound: list[Array] = []
        library, self._weights, self._context = c_void_p(), c_void_p(), c_void_p()
        options = capi.ContextOptions(ctypes.sizeof(capi.ContextOptions), threads)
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

    @property
    def context(self) -> c_void_p:
        """For native code to call the model with."""
        return self._context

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
            arguments += [(capi.Tensor * len(arrays))(*map(_tensor, arrays)), c_int32(len(arrays))]
        # The tensors hold bare addresses, so their arrays must live as long as the model.
        self._bound += [*inputs, *outputs]
        call = functools.partial(_api().ingot_call, *arguments, None)
        return lambda: _check(call())
