// Differentiation.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// The gradient of a scalar. It is zeros where `loss` does not depend on `x`.
Tensor grad(const Operand& loss, const Operand& x);
/// For a variable, the sum over the values that it has had in this entry point.
Tensor grad(const Operand& loss, const Variable& x);
/// Several gradients, from one backward pass.
std::vector<Tensor> grad(const Operand& loss, const std::vector<Tensor>& xs);
std::vector<Tensor> grad(const Operand& loss, const std::vector<Variable>& xs);
/// Whether a gradient flows from `y` to each of `xs`.
std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs);
/// The same value, through which no gradient flows.
Tensor stop_gradient(const Operand& x);

} // namespace ingot
