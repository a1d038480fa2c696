// Reads and writes at indices that are data, and the checks that guard them.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// Picks along an axis, which the indices' axes replace. A negative index counts from the end, and
/// one out of range fails the call.
Tensor take(const Operand& x, const Operand& indices, int axis);
/// Picks from the flattened tensor.
Tensor take(const Operand& x, const Operand& indices);

/// Fails the call, before any variable changes, unless every element of `condition` is true. Each
/// "{}" in the message shows the next of at most four integer `values`: its largest element where
/// the condition fails.
void check(const Operand& condition, const std::string& message,
           const std::vector<Operand>& values = {});

} // namespace ingot
