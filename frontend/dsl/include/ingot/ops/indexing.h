// Reads and writes at indices that are data, and the checks that guard them.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// Picks along an axis, which the indices' axes replace. A negative index counts from the end, and
/// one out of range fails the call.
Tensor take(const Operand& x, const Operand& indices, int axis);
/// Picks from the flattened tensor.
Tensor take(const Operand& x, const Operand& indices);

/// Picks one element for each of `indices`, which has the rank of `x` and broadcasts with it along
/// the other axes.
Tensor take_along_axis(const Operand& x, const Operand& indices, int axis);

/// The inverse: `x` with `updates`, which broadcast to `indices`, at those places. Of several
/// updates to one place, the last wins.
Tensor scatter(const Operand& x, const Operand& indices, const Operand& updates, int axis);
/// The same, but every update is added.
Tensor scatter_add(const Operand& x, const Operand& indices, const Operand& updates, int axis);

/// Adds a last axis, with 1 at each index and 0 elsewhere.
Tensor one_hot(const Operand& indices, const Dim& classes, DType dtype = f32);

/// Fails the call, before any variable changes, unless every element of `condition` is true. Each
/// "{}" in the message shows the next of at most four integer `values`: its largest element where
/// the condition fails.
void check(const Operand& condition, const std::string& message,
           const std::vector<Operand>& values = {});

} // namespace ingot
