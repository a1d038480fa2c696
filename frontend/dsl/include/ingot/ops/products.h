// Sums of products.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor matmul(const Operand& a, const Operand& b);

/// Sums over the last `count` axes of `a` and the first of `b`.
Tensor tensordot(const Operand& a, const Operand& b, int count = 2);
/// Sums over pairs of axes.
Tensor tensordot(const Operand& a, const Operand& b, const Axes& a_axes, const Axes& b_axes);

/// NumPy's notation, with `...`, repeated letters and an implicit output. Operands are contracted
/// from left to right.
Tensor einsum(const std::string& subscripts, const std::vector<Operand>& operands,
              Location location = Location::current());

} // namespace ingot
