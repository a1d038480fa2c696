#include "stdlib/support.h"

#include <ingot/nn/linear.h>

namespace ingot::nn {

Linear::Linear(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
               const LinearOptions& options, Location location)
    : weight(declare("nn::Linear", location, scope, "weight", options.dtype,
                     {out_features, in_features}, within_root_of(in_features))) {
  if (options.bias)
    bias = declare("nn::Linear", location, scope, "bias", options.dtype, {out_features},
                   within_root_of(in_features));
}

Tensor Linear::operator()(const Operand& x) const {
  CallSite site("nn::Linear (" + weight.name() + " is " + to_string(weight.shape()) + ")",
                x.location());
  Tensor y = matmul(x, transpose(weight));
  return bias ? y + cast(*bias, y.dtype()) : y;
}

} // namespace ingot::nn
