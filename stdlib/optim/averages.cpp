// The wrappers that average the parameters over steps. They choose by `where`, not by a branch, so
// that they join the kernel of the update.
#include "stdlib/optim/method.h"

namespace ingot::optim {
namespace {

using namespace detail;

class SlowWeights : public Wrapper {
public:
  SlowWeights(const Scope& scope, const Optimizer& inner, const LookaheadOptions& options)
      : Wrapper(inner), options_(options), count_(scope.state("count", i64, {})),
        slow_(scope / "slow", facts.parameters) {}

  void apply(const Step& step) const override {
    // Taking the start anew each time also follows parameters that were loaded meanwhile.
    for (const Variable& p : trained())
      slow_[p].assign(where(count_ == 0, nn::widened(p), slow_[p]));
    Wrapper::apply(step);
    Tensor is_last = count_ + 1 >= options_.steps;
    for (const Variable& p : trained())
      p.assign(where(is_last, cast(lerp(slow_[p], p, options_.alpha), p.dtype()), p));
    count_.assign(where(is_last, 0, count_ + 1));
  }

private:
  LookaheadOptions options_;
  Variable count_;
  PerParameter slow_;
};

class MovingAverage : public Wrapper {
public:
  MovingAverage(const Scope& scope, const Optimizer& inner, double decay)
      : Wrapper(inner), decay_(decay), count_(scope.state("count", i64, {})),
        averages_(scope / "average", facts.parameters) {}

  Tensor average(const Variable& p) const {
    return where(count_ == 0, nn::widened(p), averages_[p]);
  }

  void apply(const Step& step) const override {
    Wrapper::apply(step);
    // Where a parameter stays 0, its average would sink into subnormal numbers, which are slow.
    for (const Variable& p : facts.parameters)
      averages_[p].assign(flush_tiny(lerp(average(p), p, 1 - decay_)));
    count_.assign(count_ + 1);
  }

private:
  double decay_;
  Variable count_;
  PerParameter averages_;
};

auto slow_weights(const OptionChecks& checks, const Scope& scope, const Optimizer& inner,
                  const LookaheadOptions& o) {
  checks.positive({{"steps", o.steps}});
  checks.shares({{"alpha", o.alpha}});
  return std::make_shared<SlowWeights>(scope, inner, o);
}

auto moving_average(const OptionChecks& checks, const Scope& scope, const Optimizer& inner,
                    double decay) {
  checks.shares({{"decay", decay}});
  return std::make_shared<MovingAverage>(scope, inner, decay);
}

} // namespace

Lookahead::Lookahead(const Scope& scope, const Optimizer& inner, const LookaheadOptions& options,
                     Location location)
    : Optimizer(slow_weights({"Lookahead", location}, scope, inner, options)) {}

EMA::EMA(const Scope& scope, const Optimizer& inner, double decay, Location location)
    : Optimizer(moving_average({"EMA", location}, scope, inner, decay)) {}

// A variable that ends with the value that it began with is not written.
void EMA::with_averages(const std::function<void()>& build, Location location) const {
  const auto& method = Method::as<MovingAverage>(*this);
  const std::vector<Variable>& parameters = method.facts.parameters;
  Tensors own;
  for (const Variable& p : parameters) {
    CallSite site("optim::EMA::with_averages", location);
    own.push_back(p.value());
    p.assign(cast(method.average(p), p.dtype()));
  }
  build();
  for (std::size_t i = 0; i < parameters.size(); ++i)
    parameters[i].assign({own[i], location});
}

} // namespace ingot::optim
