"""ONNX Runtime, at its fastest settings."""

from collections.abc import Callable, Mapping
from pathlib import Path

import onnxruntime

from harness.runtime import Array

NAME = "ONNX Runtime"


def version() -> str:
    return str(onnxruntime.__version__)


def bind(
    file: Path,
    inputs: Mapping[str, Array],
    outputs: Mapping[str, Array],
    threads: int,
    sizes: Mapping[str, int] | None = None,
) -> Callable[[], None]:
    """Returns a function that runs the model on these arrays in place. The caller keeps them.

    `sizes` fixes the file's named dimensions, so that arithmetic on shapes is folded at load.
    """
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    options.execution_mode = onnxruntime.ExecutionMode.ORT_SEQUENTIAL
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "1")
    for name, size in (sizes or {}).items():
        options.add_free_dimension_override_by_name(name, size)
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    binding = session.io_binding()
    for attach, arrays in ((binding.bind_input, inputs), (binding.bind_output, outputs)):
        for name, array in arrays.items():
            attach(name, "cpu", 0, array.dtype.type, array.shape, array.ctypes.data)
    return lambda: session.run_with_iobinding(binding)
