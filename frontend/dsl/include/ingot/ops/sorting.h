// Sorting. Equal elements keep their order, and NaN counts as the largest value.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor sort(const Operand& x, int axis = -1, bool descending = false);
/// The i64 indices that sort.
Tensor argsort(const Operand& x, int axis = -1, bool descending = false);

struct TopK {
  Tensor values, indices;
};

/// The `k` largest elements along an axis, largest first. Fewer than `k` fail the call.
TopK top_k(const Operand& x, const Dim& k, int axis = -1);

} // namespace ingot
