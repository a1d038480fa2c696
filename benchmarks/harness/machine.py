"""The hardware and versions that a report's figures belong to."""

import importlib.metadata
import json
import os
import platform

from harness import toolchain
from harness.errors import BenchmarkError
from harness.peers import iree, onnx_runtime, open_vino, pytorch

_OPTIONAL = {open_vino.NAME: "openvino", iree.NAME: "iree-base-compiler"}


def describe() -> dict[str, str]:
    return {
        "CPU": _cpu(),
        "Ingot": _revision(),
        onnx_runtime.NAME: onnx_runtime.version(),
        pytorch.NAME: pytorch.version(),
        "Transformers": importlib.metadata.version("transformers"),
        "scikit-learn": importlib.metadata.version("scikit-learn"),
        "Stable-Baselines3": importlib.metadata.version("stable-baselines3"),
        **{name: _version(package) for name, package in _OPTIONAL.items()},
        "Python": platform.python_version(),
    }


def _version(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _cpu() -> str:
    # Unlike /proc/cpuinfo, lscpu can name an Arm core.
    rows = json.loads(toolchain.run("env", "LC_ALL=C", "lscpu", "--json"))["lscpu"]
    fields = {row["field"].rstrip(":"): row["data"] for row in rows}
    name = fields.get("Model name", "unknown")
    if "CPU family" in fields:  # a virtual machine's name often leaves out the generation
        name += f" (family {fields['CPU family']}, model {fields['Model']})"
    flags = fields.get("Flags", "").split()
    vectors = {"avx512f": "AVX-512", "avx2": "AVX2", "asimd": "NEON"}
    widest = next((label for flag, label in vectors.items() if flag in flags), platform.machine())
    return f"{name}, {widest}, {len(os.sched_getaffinity(0))} cores"


def _revision() -> str:
    try:
        return toolchain.run("git", "-C", toolchain.ROOT, "describe", "--always", "--dirty").strip()
    except (BenchmarkError, FileNotFoundError):
        return "unknown revision"
