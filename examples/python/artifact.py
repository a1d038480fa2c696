"""Calls any model that Ingot has compiled, with ctypes and NumPy. Copy it into your project.

model = Artifact("out")
probs = model.call("predict", {"x": images})["probs"]
"""

import ctypes
import functools
import os
import weakref
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from ctypes import byref, c_char_p, c_int32, c_int64, c_uint32, c_void_p, sizeof
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# By ingot_dtype. NumPy has no bf16, so that travels as its bits.
TYPES = dict(enumerate(map(np.dtype, ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]), 1))
TYPES |= {10: np.dtype("f2"), 11: np.dtype("u2"), 12: np.dtype("f4"), 13: np.dtype("f8")}
Extents = c_int64 * 8


class IngotError(Exception):
    pass


class Struct(ctypes.Structure):
    """Starts with its size, so the fields after the last one that is needed can be left out."""

    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=sizeof(self), **fields)


class Tensor(Struct):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("rank", c_int64),
        ("shape", Extents),
        ("data", c_void_p),
    )


class TensorInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("rank", c_int32),
        ("role", c_int32),
        ("name", c_char_p),
    )


class ArtifactInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint32),
        ("abi_version", c_uint32),
        ("texts", c_char_p * 3),
        ("counts", c_int32 * 3),
        ("embeds_weights", c_int32),
    )


class EntryInfo(Struct):
    _fields_ = (("struct_size", c_uint32), ("inputs", c_int32), ("outputs", c_int32))


@functools.cache
def library(name: str) -> ctypes.CDLL:
    """Each of Ingot's libraries also offers the functions of the core."""
    opened = ctypes.CDLL(f"libingot_{name}.so")
    opened.ingot_error_message.restype = c_char_p
    opened.ingot_library_artifact.restype = c_void_p
    return opened


def check(status: int) -> None:
    if status != 0:
        raise IngotError(library("files").ingot_error_message().decode(errors="replace"))


class Artifact:
    """A folder from `ingot compile`, with one context: use it from one thread at a time."""

    def __init__(self, folder: str | Path, weights_file: str | Path | None = None) -> None:
        api = library("files")
        with suppress(OSError):  # only a model for a GPU needs this library
            library("gpu").ingot_gpu_enable()
        code, weights, self._context = c_void_p(), c_void_p(), c_void_p()
        with ExitStack() as stack:
            check(api.ingot_library_open(os.fsencode(folder), byref(code)))
            stack.callback(api.ingot_library_close, code)
            self._artifact = c_void_p(api.ingot_library_artifact(code))
            check(api.ingot_weights_create(self._artifact, None, byref(weights)))
            stack.callback(api.ingot_weights_destroy, weights)
            info, own_file = ArtifactInfo(), Path(folder, "weights.safetensors")
            check(api.ingot_describe_artifact(self._artifact, byref(info)))
            if weights_file is None and own_file.exists() and not info.embeds_weights:
                weights_file = own_file
            if weights_file is not None:
                check(api.ingot_weights_load(weights, os.fsencode(weights_file)))
            check(api.ingot_context_create(weights, None, byref(self._context)))
            stack.callback(api.ingot_context_destroy, self._context)
            self._release = weakref.finalize(self, stack.pop_all().close)

    def close(self) -> None:
        self._release()
        self._artifact, self._context = c_void_p(), c_void_p()  # later calls then fail cleanly

    def call(self, entry: str, inputs: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        """Gives the outputs by name. An input is copied only if it is strided or unaligned."""
        api = library("files")
        index, takes, gives = self._describe(entry)
        if inputs.keys() != takes.keys():
            raise IngotError(f"{entry} takes {list(takes)}, not {list(inputs)}")
        arrays = []  # keeps any copies alive
        sources = (Tensor * len(takes))()
        for i, (name, dtype) in enumerate(takes.items()):
            array = np.require(inputs[name], requirements=["C_CONTIGUOUS", "ALIGNED"])
            if array.dtype != TYPES[dtype]:
                raise IngotError(f"{entry}: '{name}' must be {TYPES[dtype]}, not {array.dtype}")
            arrays.append(array)
            shape = Extents(*array.shape[:8])
            sources[i] = Tensor(dtype=dtype, rank=array.ndim, shape=shape, data=array.ctypes.data)

        results = (Tensor * len(gives))(*(Tensor() for _ in gives))
        arguments = (self._context, index, sources, len(sources), results, len(results))
        check(api.ingot_output_shapes(*arguments))
        outputs = {}
        for name, result in zip(gives, results, strict=True):
            outputs[name] = np.empty(result.shape[: result.rank], TYPES[result.dtype])
            result.data = outputs[name].ctypes.data
        check(api.ingot_call(*arguments, None))
        return outputs

    def call_dlpack(
        self, entry: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any]
    ) -> None:
        """Reads and writes any framework's tensors where they lie, through their `__dlpack__`."""
        index, takes, gives = self._describe(entry)
        if (inputs.keys(), outputs.keys()) != (takes.keys(), gives.keys()):
            raise IngotError(f"{entry} takes {list(takes)} and gives {list(gives)}")
        pointer_in = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )
        # A capsule owns a DLManagedTensor, which starts with a DLTensor.
        capsules = [inputs[name].__dlpack__() for name in takes]
        capsules += [outputs[name].__dlpack__() for name in gives]
        pointers = [pointer_in(capsule, b"dltensor") for capsule in capsules]
        sources = (c_void_p * len(takes))(*pointers[: len(takes)])
        results = (c_void_p * len(gives))(*pointers[len(takes) :])
        call = library("dlpack").ingot_call_dlpack
        check(call(self._context, index, sources, len(takes), results, len(gives), None))

    def _describe(self, entry: str) -> tuple[c_int32, dict[str, int], dict[str, int]]:
        """The entry point's index, and the types of its inputs and outputs by name."""
        api, index, counts, info = library("files"), c_int32(), EntryInfo(), TensorInfo()
        check(api.ingot_find_entry(self._artifact, entry.encode(), byref(index)))
        check(api.ingot_describe_entry(self._artifact, index, byref(counts)))
        inputs, outputs = {}, {}
        for i in range(counts.inputs):
            check(api.ingot_describe_input(self._artifact, index, i, byref(info)))
            inputs[info.name.decode()] = info.dtype
        for i in range(counts.outputs):
            check(api.ingot_describe_output(self._artifact, index, i, byref(info)))
            outputs[info.name.decode()] = info.dtype
        return index, inputs, outputs
