// Vector loads that are not contiguous, but regular enough to need no gather.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

/// Lane i is first[i*stride]. Touches no other element, and none whose lane is outside `mask`.
V load_strided(V first, mlir::Type element, int lanes, int stride, V mask);

/// With n starts, a power of two, lane i is starts[i % n][i / n * step]. `step` is 0 or 1.
V load_interleaved(const Vs& starts, int step, mlir::Type element, int lanes, V mask);

} // namespace ingot::cpu
