// Weights for reading between the elements of an axis.
#pragma once

#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {

/// Linear, or cubic with this coefficient.
struct Filter {
  std::optional<double> cubic = {};

  /// The distance from which weights are 0.
  int support() const { return cubic ? 2 : 1; }

  Tensor weight(const Tensor& offset) const {
    Tensor t = abs(offset);
    if (!cubic)
      return relu(1 - t);
    double a = *cubic;
    return where(t <= 1, ((a + 2) * t - (a + 3)) * t * t + 1,
                 where(t < 2, (((t - 5) * t + 8) * t - 4) * a, 0));
  }
};

struct Tap {
  /// A whole number, which may lie outside the axis.
  Tensor position;
  Tensor weight;
};
using Taps = std::vector<Tap>;

inline Taps taps_around(const Tensor& coordinate, const Filter& filter) {
  Tensor base = floor(coordinate), fraction = coordinate - base;
  // Written so that the gradient at a whole coordinate is that to its right.
  if (!filter.cubic)
    return {{base, 1 - fraction}, {base + 1, fraction}};
  Taps taps;
  for (int step = -1; step <= 2; ++step)
    taps.push_back({base + step, filter.weight(fraction - step)});
  return taps;
}

} // namespace ingot::onnx
