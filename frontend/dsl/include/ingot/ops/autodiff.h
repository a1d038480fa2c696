// Differentiation.
#pragma once

#include <functional>
#include <ingot/module.h>

namespace ingot {

/// The gradient of a scalar. It is zeros where `loss` does not depend on `x`.
Tensor grad(const Operand& loss, const Operand& x);
/// For a variable, the sum over the values that it has had in this entry point.
Tensor grad(const Operand& loss, const Variable& x);
/// Several gradients, from one backward pass.
std::vector<Tensor> grad(const Operand& loss, const std::vector<Tensor>& xs);
std::vector<Tensor> grad(const Operand& loss, const std::vector<Variable>& xs);
struct ValueAndGrad {
  Tensor value, gradient;
};

/// `f(x)`, a scalar, and its gradient for the argument alone: uses of `x` that `f` has by other
/// ways do not count.
ValueAndGrad value_and_grad(const std::function<Tensor(Tensor)>& f, const Operand& x);

/// The gradient for `x`, given `cotangent` as that of `y`. For lists, the sum over the `ys`.
Tensor vjp(const Operand& y, const Operand& x, const Operand& cotangent);
Tensors vjp(const Tensors& ys, const Tensors& xs, const Tensors& cotangents,
            Location location = Location::current());

/// How `y` changes as `x` moves along `tangent`. For lists, as all the `xs` move at once.
Tensor jvp(const Operand& y, const Operand& x, const Operand& tangent);
Tensors jvp(const Tensors& ys, const Tensors& xs, const Tensors& tangents,
            Location location = Location::current());

/// Each element's derivative by each of `x`: the axes of `y`, and then those of `x`.
Tensor jacobian(const Operand& y, const Operand& x);

/// The Hessian of a scalar, times `vector`, without building the Hessian.
Tensor hvp(const Operand& loss, const Operand& x, const Operand& vector);
Tensors hvp(const Operand& loss, const Tensors& xs, const Tensors& vectors);

/// Whether a gradient flows from `y` to each of `xs`.
std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs);
/// The same value, through which no gradient flows.
Tensor stop_gradient(const Operand& x);

} // namespace ingot
