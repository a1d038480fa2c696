"""OpenVINO on the CPU, set for latency and held to f32."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harness.runtime import Array

NAME = "OpenVINO"


def start(file: Path, inputs: Mapping[str, Array], threads: int) -> Callable[[], Sequence[Array]]:
    """Returns a function that runs the model, and gives views of its outputs."""
    # Without this module, the package reports nothing to its makers.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    core = openvino.Core()
    model = core.read_model(file)
    model.reshape({name: list(array.shape) for name, array in inputs.items()})
    settings = {
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": threads,
        "INFERENCE_PRECISION_HINT": "f32",  # or it takes bf16 where the CPU has that
    }
    request = core.compile_model(model, "CPU", settings).create_infer_request()
    for name, array in inputs.items():
        request.set_tensor(name, openvino.Tensor(array, shared_memory=True))
    outputs = [tensor.data for tensor in request.output_tensors]

    def step() -> Sequence[Array]:
        request.infer(share_outputs=True)
        return outputs

    return step
