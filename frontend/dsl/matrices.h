// What the functions of linear algebra share. They are written in the DSL itself.
#pragma once

#include <ingot/ops.h>

namespace ingot::detail {

/// The operand in f32 or f64, with last two axes that are known to be equal.
inline Tensor square_matrices(const CallSite& site, const Operand& operand) {
  const Tensor a = operand.tensor();
  if (a.rank() < 2 || (a.dim(-1) - a.dim(-2)).constant().value_or(0) != 0)
    site.fail("needs square matrices, not " + a.type_name());
  Shape shape = a.shape();
  shape.back() = a.dim(-2);
  return broadcast_to(cast(a, a.dtype() == f64 ? f64 : f32), shape);
}

/// A result in the operand's type, if that holds floats.
inline Tensor in_type_of(const Operand& operand, const Tensor& y) {
  const DType dtype = operand.tensor().dtype();
  return is_floating(dtype) ? cast(y, dtype) : y;
}

/// Runs a function of matrices on each of those along the leading axes, which all `xs` share.
inline Tensors for_each_matrix(const std::function<Tensors(const Tensors&)>& f, const Tensors& xs) {
  if (xs.front().rank() == 2)
    return f(xs);
  return vmap([&](const Tensors& fewer) { return for_each_matrix(f, fewer); }, xs);
}

/// Puts `row` into a matrix, at an integer scalar.
inline Tensor with_row(const Tensor& matrix, const Tensor& index, const Tensor& row) {
  return update_slice(matrix, 0, index, expand_dims(row, 0));
}

/// One element of a vector, or row of a matrix.
inline Tensor at(const Tensor& x, const Operand& index) { return take(x, index, 0); }

/// The symmetric matrix with this lower triangle.
inline Tensor mirrored(const Tensor& a) {
  const Tensor index = arange(a.dim(0));
  return where(expand_dims(index, 1) >= index, a, transpose(a));
}

} // namespace ingot::detail
