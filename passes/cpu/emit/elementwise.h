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

} // namespace ingot::cpu
