"""Small ONNX files, written node by node, with seeded weights."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx.helper import make_node

from harness.runtime import Array

# Not the onnx package's newest, which is often ahead of what the peers read.
_OPSET = 21
_IR_VERSION = 10

Shapes = Mapping[str, tuple[int, ...]]

MLP_INPUTS: Shapes = {"x": (1, 64)}
MLP_OUTPUTS: Shapes = {"y": (1, 8)}
_LSTM_WIDTH = 32
LSTM_INPUTS: Shapes = dict.fromkeys(("x", "h", "c"), (1, 1, _LSTM_WIDTH))
LSTM_OUTPUTS: Shapes = dict.fromkeys(("next_h", "next_c"), (1, 1, _LSTM_WIDTH))


def product(file: Path, rows: int, matrix: Array) -> None:
    depth, columns = matrix.shape
    nodes = [make_node("MatMul", ["a", "b"], ["c"])]
    _write(file, nodes, {"a": (rows, depth)}, {"c": (rows, columns)}, {"b": matrix})


def mlp(file: Path) -> None:
    shapes = {"w1": (64, 64), "b1": (64,), "w2": (64, 64), "b2": (64,), "w3": (8, 64), "b3": (8,)}
    nodes = [
        make_node("Gemm", ["x", "w1", "b1"], ["z1"], transB=1),
        make_node("Relu", ["z1"], ["a1"]),
        make_node("Gemm", ["a1", "w2", "b2"], ["z2"], transB=1),
        make_node("Relu", ["z2"], ["a2"]),
        make_node("Gemm", ["a2", "w3", "b3"], ["y"], transB=1),
    ]
    _write(file, nodes, MLP_INPUTS, MLP_OUTPUTS, _weights(shapes))


def lstm(file: Path) -> None:
    operands = ["x", "w", "r", "b", "", "h", "c"]
    nodes = [make_node("LSTM", operands, ["", *LSTM_OUTPUTS], hidden_size=_LSTM_WIDTH)]
    _write(file, nodes, LSTM_INPUTS, LSTM_OUTPUTS, _lstm_weights())


def lstm_spelled_out(file: Path) -> None:
    """The same step without the LSTM operator, in as few nodes as it takes."""
    weights = _lstm_weights()
    constants = {
        "w": np.concatenate([weights["w"][0], weights["r"][0]], axis=1).T,
        "b": weights["b"].reshape(2, -1).sum(axis=0),
        "widths": np.array([3 * _LSTM_WIDTH, _LSTM_WIDTH]),
    }
    nodes = [
        make_node("Concat", ["x", "h"], ["xh"], axis=-1),
        make_node("MatMul", ["xh", "w"], ["product"]),
        make_node("Add", ["product", "b"], ["z"]),
        make_node("Split", ["z", "widths"], ["z_gates", "z_cell"], axis=-1),
        make_node("Sigmoid", ["z_gates"], ["gates"]),
        make_node("Split", ["gates"], ["i", "o", "f"], axis=-1, num_outputs=3),
        make_node("Tanh", ["z_cell"], ["g"]),
        make_node("Mul", ["f", "c"], ["kept"]),
        make_node("Mul", ["i", "g"], ["added"]),
        make_node("Add", ["kept", "added"], ["next_c"]),
        make_node("Tanh", ["next_c"], ["squashed"]),
        make_node("Mul", ["o", "squashed"], ["next_h"]),
    ]
    _write(file, nodes, LSTM_INPUTS, LSTM_OUTPUTS, constants)


def _lstm_weights() -> dict[str, Array]:
    matrix = (1, 4 * _LSTM_WIDTH, _LSTM_WIDTH)
    return _weights({"w": matrix, "r": matrix, "b": (1, 8 * _LSTM_WIDTH)})


def _weights(shapes: Shapes) -> dict[str, Array]:
    random = np.random.default_rng(0)
    return {name: random.standard_normal(shape, np.float32) / 6 for name, shape in shapes.items()}


def _write(
    file: Path,
    nodes: Sequence[onnx.NodeProto],
    inputs: Shapes,
    outputs: Shapes,
    constants: Mapping[str, Array],
) -> None:
    """Shapes are fixed, and the constants are initialisers, which a runtime packs at load."""

    def declare(shapes: Shapes) -> list[onnx.ValueInfoProto]:
        return [
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
            for name, shape in shapes.items()
        ]

    initialisers = [onnx.numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = onnx.helper.make_graph(nodes, "main", declare(inputs), declare(outputs), initialisers)
    opsets = [onnx.helper.make_opsetid("", _OPSET)]
    onnx.save(onnx.helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION), file)
