// The rules that divide by the root of past squares, and keep no mean by default.
#include "stdlib/optim/rule.h"

#include <cfloat>

namespace ingot::optim {
namespace {

using namespace detail;

auto adagrad(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
             const AdagradOptions& o) {
  checks.not_negative({{"lr_decay", o.lr_decay},
                       {"initial_accumulator_value", o.initial_accumulator_value},
                       {"eps", o.eps}});
  auto rule = make_rule(checks, scope, std::move(parameters), o, [o](const Update& u) {
    Tensor g = u.part(u.penalised(o.weight_decay));
    const Variable& squares = u.state("sum");
    squares.assign(squares + g * g);
    return u.p -
           u.scalar(u.lr / (1 + (u.t - 1) * o.lr_decay)) * u.whole(g / (sqrt(squares) + o.eps));
  });
  rule->keep("sum", init::constant(o.initial_accumulator_value));
  return rule;
}

auto rmsprop(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
             const RMSPropOptions& o) {
  checks.shares({{"alpha", o.alpha}});
  checks.not_negative({{"eps", o.eps}, {"momentum", o.momentum}});
  auto rule = make_rule(checks, scope, std::move(parameters), o, [o](const Update& u) {
    Tensor g = u.part(u.penalised(o.weight_decay));
    Tensor variance = u.average("square_avg", g * g, o.alpha);
    // Rounding could take the difference below 0.
    if (o.centered)
      variance = maximum(variance - square(u.average("grad_avg", g, o.alpha)), 0);
    Tensor direction = g / (sqrt(variance) + o.eps);
    if (o.momentum != 0) {
      direction = u.state("momentum_buffer") * o.momentum + direction;
      u.state("momentum_buffer").assign(direction);
    }
    return u.p - u.scalar(u.lr) * u.whole(direction);
  });
  rule->keep("square_avg");
  if (o.momentum != 0)
    rule->keep("momentum_buffer");
  if (o.centered)
    rule->keep("grad_avg");
  return rule;
}

Tensor root_mean_square(const Tensor& x) { return sqrt(mean(x * x)); }

Tensor adafactor_update(const Update& u, const AdafactorOptions& o) {
  double eps = o.eps1.value_or(u.p.dtype() == f64 ? DBL_EPSILON : FLT_EPSILON);
  auto average = [&](const char* kind, const Tensor& value) {
    u.state(kind).assign(lerp(u.state(kind), value, u.scalar(pow(u.t, o.beta2_decay))));
    return u.state(kind).value();
  };
  Tensor squares = u.g * u.g, variance;
  if (u.p.rank() > 1) {
    Tensor rows = average("row_var", mean(squares, -1, true));
    Tensor columns = average("col_var", mean(squares, -2, true));
    variance = rows * columns / maximum(mean(rows, -2, true), eps);
  } else {
    variance = average("variance", squares);
  }
  Tensor direction = u.g * rsqrt(maximum(variance, eps * eps));
  Tensor size = maximum(root_mean_square(u.p), o.eps2) * u.scalar(minimum(u.lr, rsqrt(u.t)));
  return u.decayed(o.weight_decay) -
         size / maximum(root_mean_square(direction) / o.d, 1) * direction;
}

auto adafactor(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
               const AdafactorOptions& o) {
  checks.not_negative(
      {{"-beta2_decay", -o.beta2_decay}, {"eps1", o.eps1.value_or(0)}, {"eps2", o.eps2}});
  checks.positive({{"d", o.d}});
  auto rule = make_rule(checks, scope, std::move(parameters), o,
                        [o](const Update& u) { return adafactor_update(u, o); });
  for (const Variable& p : rule->facts.parameters) {
    Shape rows = p.shape(), columns = rows;
    if (rows.size() < 2) {
      rule->keep("variance", p, rows);
      continue;
    }
    rows.back() = columns[columns.size() - 2] = 1;
    rule->keep("row_var", p, rows);
    rule->keep("col_var", p, columns);
  }
  return rule;
}

} // namespace

Adagrad::Adagrad(const Scope& scope, std::vector<Variable> parameters,
                 const AdagradOptions& options, Location location)
    : Rule(adagrad({"Adagrad", location}, scope, std::move(parameters), options)) {}

RMSProp::RMSProp(const Scope& scope, std::vector<Variable> parameters,
                 const RMSPropOptions& options, Location location)
    : Rule(rmsprop({"RMSProp", location}, scope, std::move(parameters), options)) {}

Adafactor::Adafactor(const Scope& scope, std::vector<Variable> parameters,
                     const AdafactorOptions& options, Location location)
    : Rule(adafactor({"Adafactor", location}, scope, std::move(parameters), options)) {}

} // namespace ingot::optim
