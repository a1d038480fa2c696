"""The declarations of <ingot/runtime.h>, for ctypes."""

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint32, c_void_p
from pathlib import Path
from typing import Any

MAX_RANK = 8
# By the names that NumPy and PyTorch share.
DTYPES = {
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
    "bfloat16": 11,
    "float32": 12,
    "float64": 13,
}


class Tensor(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("rank", c_int64),
        ("shape", c_int64 * MAX_RANK),
        ("data", c_void_p),
    )


class TensorInfo(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("rank", c_int32),
        ("role", c_int32),
        ("name", c_char_p),
        ("shape", c_int64 * MAX_RANK),
    )


class ContextOptions(ctypes.Structure):
    """The runtime gives the fields after these their defaults."""

    _fields_ = (("struct_size", c_uint32), ("threads", c_int32))


class CallOptions(ctypes.Structure):
    _fields_ = (("struct_size", c_uint32), ("device", c_int32), ("stream", c_void_p))


def load(path: Path) -> ctypes.CDLL:
    status, handle, new_handle, tensors = c_int32, c_void_p, POINTER(c_void_p), POINTER(Tensor)
    info = POINTER(TensorInfo)
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "ingot_error_message": (c_char_p, []),
        "ingot_library_open": (status, [c_char_p, new_handle]),
        "ingot_library_artifact": (handle, [handle]),
        "ingot_library_close": (None, [handle]),
        "ingot_find_entry": (status, [handle, c_char_p, POINTER(c_int32)]),
        "ingot_describe_variable": (status, [handle, c_int32, info]),
        "ingot_describe_input": (status, [handle, c_int32, c_int32, info]),
        "ingot_describe_output": (status, [handle, c_int32, c_int32, info]),
        "ingot_weights_create": (status, [handle, c_void_p, new_handle]),
        "ingot_weights_destroy": (None, [handle]),
        "ingot_weights_set": (status, [handle, c_char_p, tensors]),
        "ingot_weights_get": (status, [handle, c_char_p, tensors]),
        "ingot_context_create": (status, [handle, POINTER(ContextOptions), new_handle]),
        "ingot_context_destroy": (None, [handle]),
        "ingot_call": (status, [handle, c_int32, tensors, c_int32, tensors, c_int32, c_void_p]),
    }
    library = ctypes.CDLL(str(path))
    for name, (result, parameters) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library
