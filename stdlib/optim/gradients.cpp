// The wrappers that change gradients on their way in.
#include "stdlib/optim/method.h"

#include <algorithm>

namespace ingot::optim {
namespace {

using namespace detail;

class ValueClipper : public Wrapper {
public:
  ValueClipper(const OptionChecks& checks, const Optimizer& inner, double limit)
      : Wrapper(inner), limit_(limit) {
    checks.positive({{"the limit", limit}});
    if (facts.skips_steps)
      checks.site.fail("would hide an infinite gradient; put it inside SkipNonFinite or LossScale");
  }

  void apply(const Step& step) const override {
    Step clipped = step;
    for (Tensor& g : clipped.gradients)
      g = clip(g, -limit_, limit_);
    Wrapper::apply(clipped);
  }

private:
  double limit_;
};

class NormClipper : public Wrapper {
public:
  NormClipper(const OptionChecks& checks, const Optimizer& inner, double limit)
      : Wrapper(inner), limit_(limit) {
    checks.positive({{"the limit", limit}});
  }

  void apply(const Step& step) const override {
    Tensor squares = zeros(f32, {});
    for (const Tensor& g : step.gradients)
      squares = squares + sum(g * g);
    Tensor factor = minimum(limit_ / (sqrt(squares) + 1e-6), 1); // as in PyTorch
    Step clipped = step;
    for (Tensor& g : clipped.gradients)
      g = g * cast(factor, g.dtype());
    Wrapper::apply(clipped);
  }

private:
  double limit_;
};

class Accumulator : public Wrapper {
public:
  Accumulator(const Scope& scope, const Optimizer& inner, std::int64_t steps)
      : Wrapper(inner), steps_(steps), count_(scope.state("count", i64, {})),
        weight_(scope.state("weight", f64, {})), sums_(scope / "sum", facts.parameters) {}

  void apply(const Step& step) const override {
    require_same_parameters(step);
    Tensor weight = step.options.weight ? step.outermost->total(cast(*step.options.weight, f64))
                                        : ones(f64, {});
    // Sums are cleared as they are next used, which saves a sweep over them.
    Tensor is_first = count_ == 0, is_last = count_ + 1 >= steps_;
    auto add = [&](const Variable& sum, const Tensor& term) {
      sum.assign(where(is_first, 0, sum) + term);
    };
    add(weight_, weight);
    for (std::size_t i = 0; i < step.parameters.size(); ++i) {
      const Tensor& g = step.gradients[i];
      add(sums_[step.parameters[i]], where(weight > 0, g * cast(weight, g.dtype()), 0));
    }
    count_.assign(where(is_last, 0, count_ + 1));

    when(is_last & (weight_ > 0), [&] {
      Step mean = step;
      for (std::size_t i = 0; i < step.parameters.size(); ++i)
        mean.gradients[i] =
            sums_[step.parameters[i]] * cast(1 / weight_, step.gradients[i].dtype());
      Wrapper::apply(mean);
    });
  }

private:
  /// The step that applies the sums has to know all that went into them.
  void require_same_parameters(const Step& step) const {
    std::vector<std::string> names(step.parameters.size());
    std::ranges::transform(step.parameters, names.begin(), &Variable::name);
    if (!summed_.empty() && summed_ != names)
      CallSite("optim::Accumulate", {})
          .fail("an earlier loss depended on other parameters; give each an Accumulate of its own");
    summed_ = std::move(names);
  }

  mutable std::vector<std::string> summed_;
  std::int64_t steps_;
  Variable count_, weight_;
  PerParameter sums_;
};

auto accumulator(const OptionChecks& checks, const Scope& scope, const Optimizer& inner,
                 std::int64_t steps) {
  checks.positive({{"steps", steps}});
  return std::make_shared<Accumulator>(scope, inner, steps);
}

} // namespace

ClipByValue::ClipByValue(const Optimizer& inner, double limit, Location location)
    : Optimizer(
          std::make_shared<ValueClipper>(OptionChecks("ClipByValue", location), inner, limit)) {}

ClipByNorm::ClipByNorm(const Optimizer& inner, double limit, Location location)
    : Optimizer(std::make_shared<NormClipper>(OptionChecks("ClipByNorm", location), inner, limit)) {
}

Accumulate::Accumulate(const Scope& scope, const Optimizer& inner, std::int64_t steps,
                       Location location)
    : Optimizer(accumulator({"Accumulate", location}, scope, inner, steps)) {}

} // namespace ingot::optim
