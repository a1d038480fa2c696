// What convolution and pooling share: their options, and the number of windows that those give.
#pragma once

#include "frontend/dsl/operands.h"

#include <ingot/ops/spatial.h>

namespace ingot::detail {

using Integers = llvm::SmallVector<int64_t, 3>;

/// The spatial extents of [batch, channels, spatial...], which has 1 to 3 of them.
llvm::ArrayRef<Size> spatial_extents(const Call& call, Val x);

/// An option's value, of at least `least`, for each spatial axis of `x`.
Integers per_axis(const Call& call, Val x, const char* name, const PerAxis& given, int64_t least);
inline PerAxis or_else(const PerAxis& given, const PerAxis& fallback) {
  return given.values.empty() ? fallback : given;
}

/// `extent`, or 0 where it is negative.
Size at_least_zero(const Call& call, const Size& extent);

/// How windows slide over the spatial axes of a tensor.
struct Windows {
  Windows(const Call& call, Val x, llvm::ArrayRef<Size> taps, const PerAxis& stride,
          const PerAxis& padding, const PerAxis& padding_after, const PerAxis& dilation);

  /// From a window's first tap to its last, both included.
  Size reach(size_t axis) const { return (taps[axis] - 1) * dilations[axis] + 1; }
  /// The shape of `x` with the number of windows for each spatial extent. It is an error if an axis
  /// that is not empty never has room for one.
  Sizes count(const Call& call, Val x, bool ceil_mode = false) const;

  Sizes taps;
  Integers strides, before, after, dilations;
};

} // namespace ingot::detail
