// The graph dialect's scalar ops, on scalars or vectors.
#pragma once

#include "dialects/graph/graph.h"
#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

V emit_constant(Code& code, graph::ConstantOp op);
V emit_compare(graph::Comparison kind, DType dtype, V a, V b);
V emit_elementwise(mlir::Operation* op, const Vs& operands);

/// One step of a reduction, and the value that it starts from.
V combine(graph::Reduction kind, DType dtype, V a, V b);
V identity(Code& code, graph::Reduction kind, DType dtype);

/// Combines halves of a vector until `lanes` are left.
inline V fold_lanes(V x, int lanes, llvm::function_ref<V(V, V)> combine_halves) {
  while (x.lanes() > lanes) {
    int half = x.lanes() / 2;
    V low = slice(x, 0, half), high = slice(x, half, half);
    x = combine_halves(low, high);
  }
  return x;
}

} // namespace ingot::cpu
