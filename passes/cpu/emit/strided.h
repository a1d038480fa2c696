// Vector accesses that are not contiguous, but regular enough to need no gather.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

/// Lane i is first[i*stride]. Touches no other element, and none whose lane is outside `mask`.
V load_strided(V first, mlir::Type element, int lanes, int stride, V mask);

/// The same for any stride, one element at a time. Gather and scatter instructions are no faster,
/// and on some processors several times slower.
V load_each(V first, mlir::Type element, int lanes, V stride);
void store_each(V value, V first, V stride);

/// With n starts, a power of two, lane i is starts[i % n][i / n * step]. `step` is 0 or 1.
V load_interleaved(const Vs& starts, int step, mlir::Type element, int lanes, V mask);

} // namespace ingot::cpu
