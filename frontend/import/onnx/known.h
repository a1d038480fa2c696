// Small tensors whose elements are known while the graph is built, as numbers or in named sizes.
#pragma once

#include "frontend/import/onnx/model.h"

#include <ingot/ops.h>

namespace ingot::onnx {

/// Results with more elements are left to the compiler.
inline constexpr std::int64_t max_known_elements = 1024;

inline Shape to_shape(const Integers& extents) { return {extents.begin(), extents.end()}; }
/// Nothing if an extent depends on a named size.
std::optional<Integers> to_integers(const Shape& shape);
Dim product(std::span<const Dim> extents);

// Unlike minimum() and maximum(), these use the sizes' bounds, and so often give one of the two.
Dim least(const Dim& a, const Dim& b);
Dim greatest(const Dim& a, const Dim& b);
inline Dim ceil_divide(const Dim& a, const Dim& b) { return (a + b - 1) / b; }
/// The quotient by a positive divisor, rounded towards 0.
inline Dim truncated(const Dim& top, const Dim& bottom) {
  return greatest(top, 0) / bottom - greatest(0 - top, 0) / bottom;
}

/// An integer, a bool, or a float that depends on named sizes. Only such a float has a `bottom`
/// other than 1, which is positive.
struct Ratio {
  Dim top;
  std::int64_t bottom = 1;
};
/// A u64 is held as its bits.
using Number = std::variant<Ratio, double>;

/// Nothing if it depends on a named size.
std::optional<double> to_real(const Number& number);
/// A float becomes one if it has few enough digits for sums and products with sizes to be exact.
std::optional<Ratio> to_ratio(const Number& number);

struct Known {
  DType dtype;
  Integers shape;
  std::vector<Number> elements;

  static Known of(const runtime::Array& array);

  /// As ops, in the region that is being built.
  Tensor tensor(DType held_as) const;

  /// A tensor of these extents. `source` turns an index of it into one of this, in place.
  Known rearranged(const Integers& extents, const std::function<void(Integers&)>& source) const;
  /// `extents` has to be a shape that this broadcasts to.
  Known broadcast(const Integers& extents) const;
};

/// Whether a tensor may have these extents. One without elements is held to the same bounds, so
/// that no arithmetic on them overflows.
bool is_possible_shape(const Integers& extents);

/// The constant extents of a shape with few enough elements to be known.
std::optional<Integers> small_shape(const Shape& shape);

} // namespace ingot::onnx
