"""IREE's LLVM back end, compiling for this CPU."""

import functools
import importlib.metadata
import subprocess
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx

from harness import cache
from harness.errors import BenchmarkError
from harness.runtime import Array

NAME = "IREE"

_MOST_COMPILE_SECONDS = 180
_OLDEST_OPSET = 17  # its importer asks for older files to be converted
_STACK_BYTES = 2 << 20  # transformers need more than it allows by default
_FAILED = b"failed: "  # starts a cached file that holds a reason in place of a module
_FLAGS = (
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    "--iree-opt-data-tiling",
    f"--iree-llvmcpu-stack-allocation-limit={_STACK_BYTES // 2}",
)

_pool_sizes: set[int] = set()


def start(file: Path, inputs: Mapping[str, Array], threads: int) -> Callable[[], Sequence[Any]]:
    """Returns a function that runs the model. Its outputs stay in IREE's own buffers."""
    from iree import runtime

    if threads > 1:
        if not _pool_sizes:
            _pool_sizes.add(threads)
            runtime.flags.parse_flags(
                f"--task_topology_group_count={threads}", f"--task_worker_stack_size={_STACK_BYTES}"
            )
        if threads not in _pool_sizes:
            raise BenchmarkError("its pool keeps one size for the whole process")
    config = runtime.Config("local-sync" if threads == 1 else "local-task")
    module = runtime.VmModule.mmap(config.vm_instance, str(_compiled(file, inputs)))
    function = runtime.load_vm_module(module, config)["main"]
    arguments = [runtime.asdevicearray(config.device, array) for array in inputs.values()]

    def step() -> Sequence[Any]:
        outputs = function(*arguments)
        return outputs if isinstance(outputs, tuple) else [outputs]

    return step


def _compiled(source: Path, inputs: Mapping[str, Array]) -> Path:
    """A failure is cached too, since it may have taken minutes."""
    version = importlib.metadata.version("iree-base-compiler")
    name = f"iree/{version}-{zlib.crc32(repr(_FLAGS).encode()):08x}/{source.stem}.vmfb"
    file = cache.cached(name, functools.partial(_compile, source, inputs), source)
    with file.open("rb") as contents:
        if contents.read(len(_FAILED)) == _FAILED:
            raise BenchmarkError(contents.read().decode())
    return file


def _compile(source: Path, inputs: Mapping[str, Array], file: Path) -> None:
    model = onnx.load(source)
    model.graph.name = "main"
    for declared in model.graph.input:
        dimensions = declared.type.tensor_type.shape.dim
        for dimension, size in zip(dimensions, inputs[declared.name].shape, strict=True):
            dimension.dim_value = size
    if any(not each.domain and each.version < _OLDEST_OPSET for each in model.opset_import):
        model = onnx.version_converter.convert_version(model, _OLDEST_OPSET)
    fixed, imported = file.with_suffix(".onnx"), file.with_suffix(".mlir")
    onnx.save(model, fixed)
    try:
        _run_tool("iree-import-onnx", fixed, "-o", imported)
        _run_tool("iree-compile", imported, *_FLAGS, "-o", file)
    except BenchmarkError as error:
        file.write_bytes(_FAILED + str(error).encode())


def _run_tool(name: str, *arguments: str | Path) -> None:
    # Unlike Python's own time limit, this one also ends the tool's children.
    limit = ["timeout", str(_MOST_COMPILE_SECONDS)]
    command = [*limit, Path(sys.executable).with_name(name), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 124:
        raise BenchmarkError(f"{name} takes over {_MOST_COMPILE_SECONDS} s")
    if result.returncode != 0:
        reason = result.stderr.partition("error: ")[2].partition("\n")[0]
        raise BenchmarkError(f"{name} fails: {reason or f'status {result.returncode}'}")
