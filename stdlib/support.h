// What several layers share.
#pragma once

#include <ingot/init.h>
#include <ingot/ops.h>

#include <cmath>

namespace ingot::nn {

/// f16 and bf16 as f32, so that a formula rounds only its result.
inline Tensor widened(const Operand& x) { return cast(x, x.tensor().dtype() == f64 ? f64 : f32); }

/// A widened result in the type of the input, if that holds floats.
inline Tensor narrowed(const Tensor& y, const Operand& input) {
  DType dtype = input.tensor().dtype();
  return is_floating(dtype) ? cast(y, dtype) : y;
}

/// PyTorch's default for weights and biases.
inline Initializer within_root_of(std::int64_t fan_in) {
  double bound = fan_in > 0 ? 1 / std::sqrt(static_cast<double>(fan_in)) : 0;
  return init::uniform(-bound, bound);
}

/// A parameter of a layer.
inline Variable declare(const char* layer, Location location, const Scope& scope,
                        const std::string& name, DType dtype, const Shape& shape,
                        const Initializer& initializer = {}) {
  CallSite site(layer, location);
  return scope.parameter(name, dtype, shape, initializer);
}

/// Fails unless `x` has this extent along an axis. Broadcasting would let a 1 pass.
inline void require_extent(const CallSite& site, const Tensor& x, int axis, const Dim& extent) {
  if (x.rank() <= (axis < 0 ? -axis - 1 : axis) ||
      (x.dim(axis) - extent).constant().value_or(0) != 0)
    site.fail("needs the extent " + extent.str() + " along axis " + std::to_string(axis) +
              ", not " + x.type_name());
}

} // namespace ingot::nn
