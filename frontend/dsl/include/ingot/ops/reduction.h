// Reductions. No elements give the identity, which for max is minus infinity.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor sum(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor prod(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor mean(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor max(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor min(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor softmax(const Operand& x, int axis = -1);
Tensor log_softmax(const Operand& x, int axis = -1);

} // namespace ingot
