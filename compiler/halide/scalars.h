// Scalar maths. The CPU back end defines every op down to plain arithmetic, and this translates
// that, so NaN, rounding, integer division and the functions' errors are the same on all targets.
#pragma once

#include "compiler/halide/code.h"
#include "passes/cpu/emit/elementwise.h"
#include "passes/cpu/emit/maths.h"

namespace ingot::gpu {

using cpu::V;
using cpu::Vs;

/// What `formula` makes of the operands.
Expr compute(Code& code, llvm::ArrayRef<Expr> operands, llvm::function_ref<V(const Vs&)> formula);

Expr constant(graph::ConstantOp op);

/// a*b + c; floats are rounded once.
Expr fma(const Code& code, const Expr& a, const Expr& b, const Expr& c);

/// One step of a reduction, and the value that it starts from.
Expr combine(Code& code, graph::Reduction kind, DType dtype, const Expr& a, const Expr& b);
Expr identity(Code& code, graph::Reduction kind, DType dtype);

} // namespace ingot::gpu
