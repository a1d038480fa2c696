// Adam, and the rules that take its direction.
#include "stdlib/optim/rule.h"

namespace ingot::optim {
namespace {

using namespace detail;

/// Updates the moments, and gives the mean over its deviation, both without their bias.
template <typename Options>
Tensor adam_direction(const Update& u, const Tensor& gradient, const Options& o, bool amsgrad) {
  Tensor g = u.part(gradient);
  Tensor mean = u.average("exp_avg", g, o.beta1), square = u.average("exp_avg_sq", g * g, o.beta2);
  if (amsgrad) {
    square = maximum(u.state("max_exp_avg_sq"), square);
    u.state("max_exp_avg_sq").assign(square);
  }
  Tensor deviation = sqrt(square) * u.scalar(rsqrt(1 - pow(o.beta2, u.t))) + o.eps;
  return u.whole(mean * u.scalar(1 / (1 - pow(o.beta1, u.t))) / deviation);
}

template <typename Options>
auto with_moments(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
                  const Options& o, bool amsgrad, RuleMethod::Formula formula) {
  checks.decays({{"beta1", o.beta1}, {"beta2", o.beta2}});
  checks.not_negative({{"eps", o.eps}});
  auto rule = make_rule(checks, scope, std::move(parameters), o, std::move(formula));
  rule->keep("exp_avg");
  rule->keep("exp_avg_sq");
  if (amsgrad)
    rule->keep("max_exp_avg_sq");
  return rule;
}

auto adam(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
          const AdamOptions& o) {
  return with_moments(checks, scope, std::move(parameters), o, o.amsgrad, [o](const Update& u) {
    return u.p - u.scalar(u.lr) * adam_direction(u, u.penalised(o.weight_decay), o, o.amsgrad);
  });
}

auto adamw(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
           const AdamWOptions& o) {
  return with_moments(checks, scope, std::move(parameters), o, o.amsgrad, [o](const Update& u) {
    return u.decayed(o.weight_decay) - u.scalar(u.lr) * adam_direction(u, u.g, o, o.amsgrad);
  });
}

auto lamb(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
          const LAMBOptions& o) {
  return with_moments(checks, scope, std::move(parameters), o, false, [o](const Update& u) {
    Tensor direction = adam_direction(u, u.g, o, false) + o.weight_decay * u.p;
    Tensor size = norm(u.p), length = norm(direction);
    Tensor trust = where((size > 0) & (length > 0), size / length, 1);
    return u.p - u.scalar(u.lr) * trust * direction;
  });
}

} // namespace

Adam::Adam(const Scope& scope, std::vector<Variable> parameters, const AdamOptions& options,
           Location location)
    : Rule(adam({"Adam", location}, scope, std::move(parameters), options)) {}

AdamW::AdamW(const Scope& scope, std::vector<Variable> parameters, const AdamWOptions& options,
             Location location)
    : Rule(adamw({"AdamW", location}, scope, std::move(parameters), options)) {}

LAMB::LAMB(const Scope& scope, std::vector<Variable> parameters, const LAMBOptions& options,
           Location location)
    : Rule(lamb({"LAMB", location}, scope, std::move(parameters), options)) {}

} // namespace ingot::optim
