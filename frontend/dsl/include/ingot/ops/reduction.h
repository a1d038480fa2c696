// Reductions. No elements give the identity, which for max is minus infinity.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor sum(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor prod(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor mean(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor max(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor min(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
/// Divides by the count less `ddof`. It subtracts the mean first, so a large offset does no harm.
Tensor var(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false,
           double ddof = 0);
/// The vector norm of this order, which may be 0 or infinite.
Tensor norm(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false,
            double order = 2);
Tensor logsumexp(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor any(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor all(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);

/// The first extreme element or NaN, by its row-major position among the axes; 0 if there is none.
Tensor argmax(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor argmin(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);

/// Without an axis, of the flattened tensor.
Tensor cumsum(const Operand& x, std::optional<int> axis = {});
Tensor cumprod(const Operand& x, std::optional<int> axis = {});

Tensor softmax(const Operand& x, int axis = -1);
Tensor log_softmax(const Operand& x, int axis = -1);

} // namespace ingot
