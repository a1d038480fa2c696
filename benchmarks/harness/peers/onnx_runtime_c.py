"""ONNX Runtime through its C API, for calls that are too short to make from Python.

The wheel ships the library but not its header. The API is one table of functions that only ever
grows at its end, so their places in it are listed here.
"""

import ctypes
import functools
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path

import onnxruntime

from harness import native
from harness.errors import BenchmarkError
from harness.runtime import Array

NAME = "ONNX Runtime's C API"

_API_VERSION = 10
_PLACES = {
    "GetErrorMessage": 2,
    "CreateEnv": 3,
    "DisableTelemetryEvents": 6,
    "CreateSession": 7,
    "Run": 9,
    "CreateSessionOptions": 10,
    "SetSessionGraphOptimizationLevel": 23,
    "SetIntraOpNumThreads": 24,
    "CreateRunOptions": 39,
    "CreateTensorWithDataAsOrtValue": 49,
    "CreateCpuMemoryInfo": 69,
    "ReleaseEnv": 92,
    "ReleaseMemoryInfo": 94,
    "ReleaseSession": 95,
    "ReleaseValue": 96,
    "ReleaseRunOptions": 97,
    "ReleaseSessionOptions": 100,
    "RunWithBinding": 133,
    "CreateIoBinding": 134,
    "ReleaseIoBinding": 135,
    "BindInput": 136,
    "BindOutput": 137,
}
_LOGGING_LEVEL_WARNING = 2
_ENABLE_ALL = 99
_ARENA_ALLOCATOR = 1
_MEMORY_TYPE_DEFAULT = 0
_FLOAT = 1


@functools.cache
def _functions() -> dict[str, c_void_p]:
    file = next(Path(onnxruntime.__file__).parent.glob("capi/libonnxruntime.so*"), None)
    if file is None:
        raise BenchmarkError("this build of ONNX Runtime comes without its C library")
    library = ctypes.CDLL(str(file))
    library.OrtGetApiBase.restype = POINTER(CFUNCTYPE(POINTER(c_void_p), c_uint32))
    table = library.OrtGetApiBase()[0](_API_VERSION)
    return {name: c_void_p(table[place]) for name, place in _PLACES.items()}


def _invoke(name: str, result: type[c_void_p | c_char_p] | None, *arguments: object) -> object:
    return ctypes.cast(_functions()[name], CFUNCTYPE(result))(*arguments)


def _check(status: object) -> None:
    if isinstance(status, int):
        raise BenchmarkError(f"{NAME}: {_invoke('GetErrorMessage', c_char_p, c_void_p(status))!r}")


def _call(name: str, *arguments: object) -> None:
    _check(_invoke(name, c_void_p, *arguments))


@contextmanager
def loops(
    file: Path, inputs: Mapping[str, Array], outputs: Mapping[str, Array], threads: int, work: Path
) -> Iterator[dict[str, Callable[[int], None]]]:
    """For each way to run a session, a function that runs it so many times on these f32 arrays."""
    with ExitStack() as handles:

        def create(kind: str, function: str, *arguments: object) -> c_void_p:
            handle = c_void_p()
            _call(function, *arguments, byref(handle))
            handles.callback(_invoke, f"Release{kind}", None, handle)
            return handle

        environment = create("Env", "CreateEnv", _LOGGING_LEVEL_WARNING, b"benchmark")
        _call("DisableTelemetryEvents", environment)
        options = create("SessionOptions", "CreateSessionOptions")
        _call("SetSessionGraphOptimizationLevel", options, _ENABLE_ALL)
        _call("SetIntraOpNumThreads", options, threads)
        session = create("Session", "CreateSession", environment, os.fsencode(file), options)
        run_options = create("RunOptions", "CreateRunOptions")
        cpu = create("MemoryInfo", "CreateCpuMemoryInfo", _ARENA_ALLOCATOR, _MEMORY_TYPE_DEFAULT)
        binding = create("IoBinding", "CreateIoBinding", session)

        count = len(inputs) + len(outputs)
        names, values = (c_char_p * count)(), (c_void_p * count)()
        for index, (name, array) in enumerate({**inputs, **outputs}.items()):
            data = c_void_p(array.ctypes.data), c_size_t(array.nbytes)
            shape = (c_int64 * array.ndim)(*array.shape), c_size_t(array.ndim)
            value = create("Value", "CreateTensorWithDataAsOrtValue", cpu, *data, *shape, _FLOAT)
            _call("BindInput" if name in inputs else "BindOutput", binding, name.encode(), value)
            names[index], values[index] = name.encode(), value

        library = native.load("onnx_runtime_loop.c", work)

        def loop(native_name: str, function: str, *arguments: object) -> Callable[[int], None]:
            repeat = library[native_name]
            repeat.restype = c_void_p
            run = _functions()[function]
            return lambda calls: _check(repeat(run, session, run_options, *arguments, calls))

        yield {
            "Run": loop("repeat_run", "Run", names, values, len(inputs), len(outputs)),
            "RunWithBinding": loop("repeat_run_with_binding", "RunWithBinding", binding),
        }
