"""ONNX Runtime, at its fastest settings."""

from collections.abc import Callable, Mapping, Sequence

import onnx
import onnxruntime

from harness.runtime import Array

NAME = "ONNX Runtime"

# Not the onnx package's newest, which is often ahead of what the runtime reads.
_OPSET = 21
_IR_VERSION = 10


def version() -> str:
    return str(onnxruntime.__version__)


def make_model(
    nodes: Sequence[onnx.NodeProto],
    inputs: Mapping[str, Array],
    outputs: Mapping[str, Array],
    constants: Mapping[str, Array],
) -> onnx.ModelProto:
    """Shapes are fixed, and the constants are initialisers, which the runtime packs at load."""

    def declare(arrays: Mapping[str, Array]) -> list[onnx.ValueInfoProto]:
        element = onnx.helper.np_dtype_to_tensor_dtype
        return [
            onnx.helper.make_tensor_value_info(name, element(array.dtype), array.shape)
            for name, array in arrays.items()
        ]

    initialisers = [onnx.numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = onnx.helper.make_graph(nodes, "case", declare(inputs), declare(outputs), initialisers)
    opsets = [onnx.helper.make_opsetid("", _OPSET)]
    return onnx.helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)


def bind(
    model: onnx.ModelProto, inputs: Mapping[str, Array], outputs: Mapping[str, Array], threads: int
) -> Callable[[], None]:
    """Returns a function that runs the model on these arrays in place. The caller keeps them."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    options.execution_mode = onnxruntime.ExecutionMode.ORT_SEQUENTIAL
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "1")
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )

    binding = session.io_binding()
    for attach, arrays in ((binding.bind_input, inputs), (binding.bind_output, outputs)):
        for name, array in arrays.items():
            attach(name, "cpu", 0, array.dtype.type, array.shape, array.ctypes.data)
    return lambda: session.run_with_iobinding(binding)
