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

/// Removes axes of extent 1; by default, all of them.
Tensor squeeze(const Operand& x, const Axes& axes = Axes::all());
/// Repeats the whole tensor along its last axes, gaining axes in front if need be.
Tensor tile(const Operand& x, const Shape& repeats);
Tensor flip(const Operand& x, const Axes& axes = Axes::all());

/// Zeros above, or below, a diagonal of the last two axes. A positive one lies above the main one.
Tensor tril(const Operand& x, const Dim& diagonal = 0);
Tensor triu(const Operand& x, const Dim& diagonal = 0);

} // namespace ingot
