// The rules that keep only a momentum.
#include "stdlib/optim/rule.h"

namespace ingot::optim {
namespace {

using namespace detail;

auto sgd(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
         const SGDOptions& o) {
  checks.not_negative({{"momentum", o.momentum}});
  checks.shares({{"dampening", o.dampening}});
  if (o.nesterov && (o.momentum == 0 || o.dampening != 0))
    checks.site.fail("Nesterov's method needs a momentum, and no dampening");
  auto rule = make_rule(checks, scope, std::move(parameters), o, [o](const Update& u) {
    Tensor g = u.penalised(o.weight_decay);
    if (o.momentum != 0) {
      const Variable& buffer = u.state("momentum_buffer");
      g = u.part(g);
      // The first gradient is not dampened.
      buffer.assign(buffer * o.momentum +
                    (o.dampening != 0 ? where(u.t == 1, g, g * (1 - o.dampening)) : g));
      g = u.whole(o.nesterov ? g + buffer * o.momentum : buffer.value());
    }
    return u.p - u.scalar(u.lr) * g;
  });
  if (o.momentum != 0)
    rule->keep("momentum_buffer");
  return rule;
}

auto lion(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
          const LionOptions& o) {
  checks.decays({{"beta1", o.beta1}, {"beta2", o.beta2}});
  auto rule = make_rule(checks, scope, std::move(parameters), o, [o](const Update& u) {
    Tensor g = u.part(u.g), direction = sign(lerp(u.state("exp_avg"), g, 1 - o.beta1));
    u.average("exp_avg", g, o.beta2);
    return u.decayed(o.weight_decay) - u.scalar(u.lr) * u.whole(direction);
  });
  rule->keep("exp_avg");
  return rule;
}

} // namespace

SGD::SGD(const Scope& scope, std::vector<Variable> parameters, const SGDOptions& options,
         Location location)
    : Rule(sgd({"SGD", location}, scope, std::move(parameters), options)) {}

Lion::Lion(const Scope& scope, std::vector<Variable> parameters, const LionOptions& options,
           Location location)
    : Rule(lion({"Lion", location}, scope, std::move(parameters), options)) {}

} // namespace ingot::optim
