// The transforms of Winograd's algorithm for three taps.
//
// A convolution is the transpose of a product of polynomials, and a product is known from its
// values at enough points. Those here are 0, some pairs +p and -p, and infinity, in that order.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

/// Each takes and gives a square in row-major order.
class WinogradTransforms {
public:
  /// For tiles of 2 or 4 outputs a side.
  explicit WinogradTransforms(int side);

  Vs of_weights(const Vs& taps) const;
  Vs of_inputs(const Vs& inputs) const;
  /// From the sums of the products of those two.
  Vs to_outputs(const Vs& sums) const;

  // In a weight's gradient, taps and outputs change places.
  Vs of_output_gradients(const Vs& gradients) const;
  /// A result below an estimate of its rounding error becomes zero.
  Vs to_weights(const Vs& sums) const;

private:
  Vs values_line(const Vs& g) const;
  Vs input_line(const Vs& d) const;
  Vs powers_line(const Vs& m, size_t count) const;
  Vs bounds_line(const Vs& magnitudes, double scale) const;

  llvm::SmallVector<double, 2> pairs_;
};

} // namespace ingot::cpu
