#include "stdlib/optim/rule.h"

#include <ingot/nn/losses.h>

namespace ingot::optim {
namespace {

using namespace detail;

/// u * (H u), whose mean over random vectors u is the diagonal of H.
Tensors hutchinson(const Step& step, const Tensor& key, const Initializer& probe) {
  const std::optional<Variable>& loss_scale = step.outermost->facts.loss_scale;
  Tensor scale = loss_scale ? loss_scale->value() : ones(f32, {});
  Tensors gradients = grad(step.loss * scale, step.parameters), probes;
  Tensor slope = zeros(f32, {});
  for (const Tensor& gradient : gradients) {
    Tensor g = nn::widened(gradient);
    probes.push_back(probe(random_fold_in(key, probes.size()), g.dtype(), g.shape()));
    slope = slope + sum(g * probes.back());
  }
  Tensors estimates = step.outermost->differentiate(slope / scale, step.parameters, step.options);
  for (std::size_t i = 0; i < estimates.size(); ++i)
    estimates[i] = estimates[i] * probes[i];
  return estimates;
}

/// The squared gradient for labels that the model itself draws, times their number.
Tensors gauss_newton_bartlett(const Step& step, const Tensor& given, const Tensor& key) {
  if (given.rank() == 0)
    CallSite("optim::Sophia", {}).fail("needs logits [..., classes], not " + given.type_name());
  Tensor logits = reshape(nn::widened(given), {-1, given.dim(-1)});
  Tensor rows = cast(logits.dim(0), logits.dtype());
  Tensor loss = nn::cross_entropy(logits, random_categorical(key, stop_gradient(logits)));
  Tensors estimates = step.outermost->differentiate(loss, step.parameters, {.weight = rows});
  Tensor all_rows = step.outermost->total(rows);
  for (Tensor& estimate : estimates)
    estimate = cast(all_rows, estimate.dtype()) * estimate * estimate;
  return estimates;
}

void estimate_hessian(const RuleMethod& rule, const Step& step, const SophiaOptions& o,
                      const Variable& seed) {
  Tensor key = random_fold_in(seed, rule.steps);
  // Ranks draw labels of their own, but must multiply by the same vectors.
  Dim rank = step.outermost->facts.is_parallel ? rule.scope.ranks().index : 0;
  Tensors estimates =
      step.options.logits
          ? gauss_newton_bartlett(step, *step.options.logits, random_fold_in(key, rank))
          : hutchinson(step, key, o.probe ? o.probe : init::normal());
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const Variable& hessian = rule.state("hessian", step.parameters[i]);
    Tensor estimate = rule.part(estimates[i]);
    // Under a loss scale it can overflow where the gradient did not.
    hessian.assign(where(isfinite(estimate), lerp(hessian, estimate, 1 - o.beta2), hessian));
  }
}

auto sophia(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
            const SophiaOptions& o) {
  checks.decays({{"beta1", o.beta1}, {"beta2", o.beta2}});
  checks.positive({{"gamma", o.gamma}, {"eps", o.eps}, {"interval", o.interval}});
  auto rule = make_rule(checks, scope, std::move(parameters), o, [o](const Update& u) {
    Tensor ratio =
        u.average("exp_avg", u.part(u.g), o.beta1) / maximum(u.state("hessian") * o.gamma, o.eps);
    return u.decayed(o.weight_decay) - u.scalar(u.lr) * u.whole(clip(ratio, -1, 1));
  });
  rule->keep("exp_avg");
  rule->keep("hessian");
  Variable seed = scope.state("key", u64, {}, init::key());
  rule->prepare = [o, seed](const RuleMethod& self, const Step& step) {
    when(self.steps % o.interval == 0, [&] { estimate_hessian(self, step, o, seed); });
  };
  return rule;
}

} // namespace

Sophia::Sophia(const Scope& scope, std::vector<Variable> parameters, const SophiaOptions& options,
               Location location)
    : Rule(sophia({"Sophia", location}, scope, std::move(parameters), options)) {}

} // namespace ingot::optim
