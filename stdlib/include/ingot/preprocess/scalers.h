// Shifting and scaling each column. A constant column is only shifted.
#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::preprocess {

struct StandardScalerOptions {
  bool with_mean = true;
  bool with_std = true;
  DType dtype = f32;
};

/// (x - mean) / scale, where the scale is the standard deviation of the population.
class StandardScaler : public Transformer<StandardScaler> {
public:
  StandardScaler(const Scope& scope, std::int64_t features,
                 const StandardScalerOptions& options = {},
                 Location location = Location::current());

  void fit(const Operand& x) const;
  Tensor transform(const Operand& x) const;
  Tensor inverse_transform(const Operand& x) const;

  Variable mean, scale; ///< 0 and 1 where the options leave them out

private:
  StandardScalerOptions options_;
};

struct MinMaxScalerOptions {
  double low = 0, high = 1; ///< scikit-learn's feature_range
  bool clip = false;        ///< holds values beyond the fitted ones to that range
  DType dtype = f32;
};

/// Maps each column's least value to `low`, and its largest to `high`.
class MinMaxScaler : public Transformer<MinMaxScaler> {
public:
  MinMaxScaler(const Scope& scope, std::int64_t features, const MinMaxScalerOptions& options = {},
               Location location = Location::current());

  void fit(const Operand& x) const;
  Tensor transform(const Operand& x) const;
  Tensor inverse_transform(const Operand& x) const;

  Variable data_min, data_max, scale;

private:
  MinMaxScalerOptions options_;
};

} // namespace ingot::preprocess
