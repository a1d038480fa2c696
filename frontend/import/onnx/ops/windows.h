// The sliding windows that convolutions and pools share.
#pragma once

#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {

struct Windows {
  /// From the node's attributes, over these spatial extents.
  Windows(const Call& call, Shape extents, Integers window);

  int axes() const { return static_cast<int>(input.size()); }
  std::int64_t reach(int axis) const { return (kernel[axis] - 1) * dilations[axis] + 1; }

  /// `x`, padded or cut so that exactly the counted windows fit.
  Tensor fitted(Tensor x, const std::optional<Tensor>& fill = {}) const;
  /// For each axis, where each tap of each window lies: [taps, windows], both flattened.
  Tensors coordinates() const;

  Shape input;
  Integers kernel, strides, dilations;
  Shape before, after;
  /// The number of windows.
  Shape counts;
};

/// An attribute with this many values that are at least `least`, and that value by default.
Integers per_axis(const Call& call, const char* name, size_t count, std::int64_t least);

/// The window of a weight [out, in, window...].
Integers kernel_of(const Call& call, const Tensor& weight);

/// Row-major positions, or -1 where a coordinate is outside the shape.
Tensor positions_within(const Tensors& coordinates, const Shape& shape);

/// Conv, with these operands.
Tensor convolve(const Call& call, const Tensor& x, const Tensor& weight,
                const std::optional<Operand>& bias);

} // namespace ingot::onnx
