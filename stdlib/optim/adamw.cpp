#include <ingot/init.h>
#include <ingot/ops.h>
#include <ingot/optim/adamw.h>

#include <algorithm>

namespace ingot::optim {
namespace {

/// Runs before any state is declared, so that a mistake leaves the module as it was.
AdamWOptions checked(const CallSite& site, const AdamWOptions& options,
                     const std::vector<Variable>& parameters) {
  auto is_decay = [](double beta) { return beta >= 0 && beta < 1; };
  if (!(options.lr >= 0 && options.eps >= 0 && options.weight_decay >= 0))
    site.fail("lr, eps and weight_decay cannot be negative");
  if (!is_decay(options.beta1) || !is_decay(options.beta2))
    site.fail("beta1 and beta2 must lie in [0, 1)");
  if (parameters.empty())
    site.fail("there are no parameters; declare the layers before the optimizer");
  return options;
}

} // namespace

// The call site lives until the constructor that this one delegates to has finished.
AdamW::AdamW(const Scope& scope, std::vector<Variable> parameters, const AdamWOptions& options,
             Location location)
    : AdamW(CallSite("optim::AdamW", location), scope, std::move(parameters), options) {}

AdamW::AdamW(const CallSite& site, const Scope& scope, std::vector<Variable> parameters,
             const AdamWOptions& options)
    : options_(checked(site, options, parameters)),
      lr_(scope.state("lr", f32, {}, init::constant(options.lr))),
      steps_(scope.state("step", i64, {})), parameters_(std::move(parameters)) {
  for (const Variable& p : parameters_) {
    means_.push_back((scope / "exp_avg").state(p.name(), p.dtype(), p.shape()));
    squares_.push_back((scope / "exp_avg_sq").state(p.name(), p.dtype(), p.shape()));
  }
}

void AdamW::step(const Operand& loss) const {
  CallSite site("optim::AdamW::step", loss.location());
  std::vector<bool> used = depends_on(loss, parameters_);
  if (std::ranges::count(used, true) == 0)
    site.fail("the loss depends on none of the optimizer's parameters");
  std::vector<Tensor> gradients = grad(loss, parameters_);

  // In f32, 1 - beta^t would lose half its digits in the first steps.
  steps_.assign(steps_ + 1);
  Tensor t = cast(steps_, f64), lr = cast(lr_, f64);
  Tensor step_size = lr / (1 - pow(options_.beta1, t));
  Tensor scale = 1 / sqrt(1 - pow(options_.beta2, t));
  Tensor decay = 1 - lr * options_.weight_decay;

  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (!used[i])
      continue;
    const Variable &p = parameters_[i], &m = means_[i], &v = squares_[i];
    const Tensor& g = gradients[i];
    m.assign(m + (g - m) * (1 - options_.beta1));
    v.assign(v * options_.beta2 + g * g * (1 - options_.beta2));
    Tensor denominator = sqrt(v) * cast(scale, p.dtype()) + options_.eps;
    p.assign(p * cast(decay, p.dtype()) - cast(step_size, p.dtype()) * (m / denominator));
  }
}

} // namespace ingot::optim
