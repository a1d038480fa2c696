// The wrappers that drop steps with gradients that are not finite.
#include "stdlib/optim/method.h"

#include <cfloat>

namespace ingot::optim {
namespace {

using namespace detail;

class Skipper : public Wrapper {
public:
  Skipper(const CallSite&, const Scope& scope, const Optimizer& inner)
      : Wrapper(inner), skipped(scope.state("skipped_steps", i64, {})) {
    facts.skips_steps = true;
  }

  void apply(const Step& step) const override { apply_if_finite(step); }

  const Variable skipped;

protected:
  /// Gives whether it did.
  Tensor apply_if_finite(const Step& step) const {
    Tensor is_finite = ones(boolean, {});
    for (const Tensor& g : step.gradients)
      is_finite = is_finite & all(isfinite(g));
    when(is_finite, [&] { Wrapper::apply(step); });
    skipped.assign(where(is_finite, skipped, skipped + 1));
    return is_finite;
  }
};

class Scaler : public Skipper {
public:
  Scaler(const CallSite& site, const Scope& scope, const Optimizer& inner,
         const LossScaleOptions& options)
      : Skipper(site, scope, inner),
        scale(scope.state("loss_scale", f32, {}, init::constant(options.init_scale))),
        options_(options), good_steps_(scope.state("good_steps", i64, {})) {
    facts.loss_scale = scale;
  }

  Tensors differentiate(const Tensor& scalar, const std::vector<Variable>& parameters,
                        const StepOptions& options) const override {
    Tensors gradients = Wrapper::differentiate(scalar * scale, parameters, options);
    for (Tensor& g : gradients)
      g = g * (1 / cast(scale, g.dtype()));
    return gradients;
  }

  void apply(const Step& step) const override {
    Tensor is_finite = apply_if_finite(step);
    Tensor count = where(is_finite, good_steps_ + 1, 0), grows = count >= options_.growth_interval;
    good_steps_.assign(where(grows, 0, count));
    Tensor next = where(is_finite, where(grows, scale * options_.growth_factor, scale),
                        scale * options_.backoff_factor);
    // From 0 or infinity it would never come back.
    scale.assign(where(isfinite(next) & (next >= FLT_MIN), next, scale));
  }

  const Variable scale;

private:
  LossScaleOptions options_;
  Variable good_steps_;
};

auto scaler(const OptionChecks& checks, const Scope& scope, const Optimizer& inner,
            const LossScaleOptions& o) {
  checks.positive({{"init_scale", o.init_scale},
                   {"backoff_factor", o.backoff_factor},
                   {"growth_interval", o.growth_interval}});
  checks.shares({{"backoff_factor", o.backoff_factor}});
  checks.not_negative({{"growth_factor - 1", o.growth_factor - 1}});
  if (Method::of(inner)->facts.loss_scale)
    checks.site.fail("the loss is scaled already");
  return std::make_shared<Scaler>(checks.site, scope, inner, o);
}

} // namespace

SkipNonFinite::SkipNonFinite(const Scope& scope, const Optimizer& inner, Location location)
    : Optimizer(
          std::make_shared<Skipper>(CallSite("optim::SkipNonFinite", location), scope, inner)) {}

const Variable& SkipNonFinite::skipped_steps() const { return Method::as<Skipper>(*this).skipped; }

LossScale::LossScale(const Scope& scope, const Optimizer& inner, const LossScaleOptions& options,
                     Location location)
    : SkipNonFinite(scaler({"LossScale", location}, scope, inner, options)) {}

const Variable& LossScale::loss_scale() const { return Method::as<Scaler>(*this).scale; }

} // namespace ingot::optim
