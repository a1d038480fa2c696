"""Runs a family of the op harness, against the interpreter's recorded results."""

import json
import math
from pathlib import Path
from typing import Any

import torch

from gpu.artifact import Artifact, device
from harness.errors import BenchmarkError

_KINDS = {"i": "int", "u": "uint", "f": "float", "bf": "bfloat"}


def _read(data: bytes, described: dict[str, Any]) -> torch.Tensor:
    name = described["dtype"]
    kind = name.rstrip("0123456789")
    dtype = getattr(torch, _KINDS.get(kind, kind) + name[len(kind) :])
    start, length = described["offset"], math.prod(described["shape"]) * dtype.itemsize
    if length == 0:
        return torch.empty(described["shape"], dtype=dtype)
    return torch.frombuffer(bytearray(data[start : start + length]), dtype=dtype).reshape(
        described["shape"]
    )


def agrees(got: torch.Tensor, wanted: torch.Tensor, tolerance: float, combines: bool) -> bool:
    """The rule of the harness, which docs/testing.md gives."""
    if not wanted.is_floating_point():
        return bool(got.flatten().tolist() == wanted.flatten().tolist())
    smallest = torch.finfo(wanted.dtype).smallest_normal
    got, wanted = got.double(), wanted.double()
    finite = wanted.isfinite()
    scale = max([1.0, *wanted[finite].abs().tolist()]) if combines else smallest
    close = finite & ((got - wanted).abs() <= tolerance * wanted.abs().clamp(min=scale))
    same = ((got == wanted) & (got.signbit() == wanted.signbit())) | (got.isnan() & wanted.isnan())
    return bool((same | close if tolerance > 0 else same).all())


def check_family(folder: Path) -> tuple[int, list[str]]:
    """Gives the number of calls, and what failed."""
    artifact = Artifact(folder)
    data = (folder / "tensors.bin").read_bytes()
    calls = json.loads((folder / "calls.json").read_text())
    failures: list[str] = []
    for call in calls:
        place = f"{folder.name}: {call['entry']}, {call['sample']}"
        inputs = {name: _read(data, x).to(device()) for name, x in call["inputs"].items()}
        wanted = {name: _read(data, y) for name, y in call["outputs"].items()}
        outputs = {name: torch.empty_like(y, device=device()) for name, y in wanted.items()}
        run = artifact.bind(call["entry"], inputs, outputs)
        # On CUDA, the second call is a graph's.
        for attempt in ("first", "second"):
            for output in outputs.values():
                output.untyped_storage().fill_(0xA5)
            try:
                run()
            except BenchmarkError as error:
                return len(calls), [*failures, f"{place}: {error}"]
            failures += [
                f"{place}: {name} differs on the {attempt} call"
                for name, y in call["outputs"].items()
                if not agrees(outputs[name].cpu(), wanted[name], y["tolerance"], call["combines"])
            ]
    unused = artifact.unused(library=folder.name.endswith("_cut"), graphs=False)
    return len(calls), failures + [f"{folder.name}: {text}" for text in unused]
