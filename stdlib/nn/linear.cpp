#include <ingot/init.h>
#include <ingot/nn/linear.h>
#include <ingot/ops.h>

#include <cmath>

namespace ingot::nn {
namespace {

Variable declare(const Scope& scope, const char* name, DType dtype, const Shape& shape,
                 std::int64_t fan_in, Location location) {
  CallSite site("nn::Linear", location);
  double bound = fan_in > 0 ? 1 / std::sqrt(static_cast<double>(fan_in)) : 0;
  return scope.parameter(name, dtype, shape, init::uniform(-bound, bound));
}

} // namespace

Linear::Linear(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
               const LinearOptions& options, Location location)
    : weight(declare(scope, "weight", options.dtype, {out_features, in_features}, in_features,
                     location)) {
  if (options.bias)
    bias = declare(scope, "bias", options.dtype, {out_features}, in_features, location);
}

Tensor Linear::operator()(const Operand& x) const {
  CallSite site("nn::Linear (" + weight.name() + " is " + to_string(weight.shape()) + ")",
                x.location());
  Tensor y = matmul(x, transpose(weight));
  return bias ? y + *bias : y;
}

} // namespace ingot::nn
