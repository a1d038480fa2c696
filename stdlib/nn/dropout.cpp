#include <ingot/init.h>
#include <ingot/nn/dropout.h>
#include <ingot/ops.h>

namespace ingot::nn {
namespace {

double checked(double p, Location location) {
  if (!(p >= 0 && p <= 1))
    CallSite("nn::Dropout", location)
        .fail("the probability " + std::to_string(p) + " is not in [0, 1]");
  return p;
}

} // namespace

Dropout::Dropout(const Scope& scope, double p, Location location)
    : scope_(scope), p_(checked(p, location)),
      key_(scope.state("key", u64, {}, init::key(), location)) {}

Tensor Dropout::drop(const Operand& x, Mode mode, bool whole_examples) const {
  CallSite site("nn::Dropout", x.location());
  if (mode == Mode::inference || p_ == 0)
    return x.tensor();
  Shape shape = x.tensor().shape();
  for (std::size_t axis = 1; whole_examples && axis < shape.size(); ++axis)
    shape[axis] = 1;
  Tensor key = scope_.has_ranks() ? key_ + (cast(scope_.ranks().index, u64) << 48) : key_.value();
  Tensor kept = random_bernoulli(key, shape, 1 - p_);
  key_.assign(key_ + 1);
  return where(kept, x * (p_ < 1 ? 1 / (1 - p_) : 0), 0);
}

} // namespace ingot::nn
