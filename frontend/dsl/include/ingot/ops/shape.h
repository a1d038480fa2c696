// Functions that rearrange or repeat elements.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// One extent may be -1, for whatever the others leave.
Tensor reshape(const Operand& x, const Shape& shape);
/// Reverses the axes by default.
Tensor transpose(const Operand& x, const Axes& axes = Axes::all());
Tensor broadcast_to(const Operand& x, const Shape& shape);
/// Inserts axes of extent 1, at these positions of the result.
Tensor expand_dims(const Operand& x, const Axes& axes);

} // namespace ingot
