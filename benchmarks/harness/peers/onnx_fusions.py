"""A transformer with ONNX Runtime's fused operators, by each of its makers' two tools.

One knows attention as PyTorch's older exporter writes it, and the other as the newer one does.
Neither approximates GELU.
"""

import sys
from pathlib import Path

from harness import cache
from harness.peers import onnx_runtime


def forms(plain: Path, kind: str, heads: int, width: int) -> dict[str, Path]:
    """The plain file comes first. The tools are slow to import, and seldom needed."""

    def by_optimizer(file: Path) -> None:
        from onnxruntime.transformers import optimizer

        optimizer.optimize_model(str(plain), kind, heads, width).save_model_to_file(str(file))

    def by_onnxscript(file: Path) -> None:
        from onnxscript import ir, optimizer
        from onnxscript.rewriter.ort_fusions import optimize_for_ort

        model, _ = optimize_for_ort(ir.load(plain))
        # Otherwise the merged projections would be joined at load, at a cost in memory.
        optimizer.optimize(model, input_size_limit=sys.maxsize, output_size_limit=sys.maxsize)
        ir.save(model, file)

    files = {"plain file": plain}
    for tool, write in ("its optimizer", by_optimizer), ("ONNX Script", by_onnxscript):
        name = f"fused/{onnx_runtime.version()}/{write.__name__}/{plain.name}"
        files[f"fused by {tool}"] = cache.cached(name, write, source=plain)
    return files
