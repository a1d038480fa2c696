#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::preprocess {

struct OneHotEncoderOptions {
  /// Whether a value that `fit` did not see gives zeros, rather than fail the call.
  bool ignore_unknown = false;
  DType dtype = f32; ///< of the result
};

/// Gives each column as many outputs as its capacity: one for each value that `fit` saw there, in
/// ascending order, and then zeros. Values are compared as f64.
class OneHotEncoder : public Transformer<OneHotEncoder> {
public:
  OneHotEncoder(const Scope& scope, const std::vector<std::int64_t>& capacities,
                const OneHotEncoderOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x) const;
  /// [rows, the sum of the capacities]
  Tensor transform(const Operand& x) const;

  Variable categories; ///< each output's value, or NaN

private:
  std::vector<std::int64_t> capacities_;
  OneHotEncoderOptions options_;
};

} // namespace ingot::preprocess
