#pragma once

#include <ingot/nn/linear.h>

namespace ingot::experimental {

struct KANOptions {
  std::int64_t grid_size = 8; ///< Gaussians for each input, spaced evenly over the grid
  double grid_min = -2, grid_max = 2;
  DType dtype = f32;
};

/// A Kolmogorov-Arnold layer over the last axis: base(SiLU(x)) + spline(each input's Gaussians).
class KAN {
public:
  KAN(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
      const KANOptions& options = {}, Location location = Location::current());

  Tensor operator()(const Operand& x) const;

private:
  KANOptions options_;
  nn::Linear base_, spline_;
};

} // namespace ingot::experimental
