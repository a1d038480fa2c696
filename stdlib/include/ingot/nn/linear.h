#pragma once

#include <ingot/module.h>

namespace ingot::nn {

struct LinearOptions {
  bool bias = true;
  DType dtype = f32;
};

/// y = x W^T + b over the last axis. The parameters are `weight` [out, in] and `bias` [out], both
/// uniform within 1/sqrt(in) at first.
class Linear {
public:
  Linear(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
         const LinearOptions& options = {}, Location location = Location::current());

  Tensor operator()(const Operand& x) const;

  Variable weight;
  std::optional<Variable> bias;
};

} // namespace ingot::nn
