#include "stdlib/optim/rule.h"

#include <set>

namespace ingot::optim {
namespace detail {
namespace {

Scope checked(const CallSite& site, const Scope& scope, const std::vector<Variable>& parameters) {
  if (parameters.empty())
    site.fail("there are no parameters; declare the layers before the optimizer");
  std::set<std::string> names;
  for (const Variable& p : parameters) {
    if (!is_floating(p.dtype()) || p.storage())
      site.fail("'" + p.name() + "' is " +
                (p.storage() ? "stored as " + to_string(*p.storage()) : to_string(p.dtype())) +
                ", and cannot be trained");
    if (!names.insert(p.name()).second)
      site.fail("'" + p.name() + "' is given twice");
  }
  return scope;
}

} // namespace

const Variable& Update::state(const std::string& kind) const { return rule.state(kind, parameter); }

Tensor Update::average(const std::string& kind, const Operand& value, double decay) const {
  state(kind).assign(lerp(state(kind), value, 1 - decay));
  return state(kind).value();
}

Tensor Update::part(const Tensor& x) const { return rule.part(x); }

Tensor Update::whole(const Tensor& x) const {
  return rule.is_sharded() ? join_parts(x, p.shape()) : x;
}

RuleMethod::RuleMethod(const OptionChecks& checks, const Scope& scope,
                       std::vector<Variable> parameters, double first_lr, Schedule schedule,
                       Formula formula)
    : scope(checked(checks.site, scope, parameters)),
      lr(scope.state("lr", f32, {}, init::constant(first_lr))),
      current_lr(scope.state("current_lr", f32, {})), steps(scope.state("step", i64, {})),
      schedule_(std::move(schedule)), formula_(std::move(formula)) {
  facts.parameters = std::move(parameters);
  facts.rules = {this};
}

void RuleMethod::keep(const std::string& kind, const Initializer& initializer) {
  for (const Variable& p : facts.parameters) {
    shardable_.push_back((scope / kind).state(p.name(), working_type(p), p.shape(), initializer));
    state_.emplace(std::pair(kind, p.name()), shardable_.back());
  }
}

void RuleMethod::keep(const std::string& kind, const Variable& parameter, const Shape& shape) {
  state_.emplace(std::pair(kind, parameter.name()),
                 (scope / kind).state(parameter.name(), working_type(parameter), shape));
}

const Variable& RuleMethod::state(const std::string& kind, const Variable& parameter) const {
  return state_.at({kind, parameter.name()});
}

void RuleMethod::shard() const {
  for (const Variable& variable : shardable_)
    variable.shard();
}

void RuleMethod::apply(const Step& step) const {
  if (prepare)
    prepare(*this, step);
  Tensor rate = cast(lr, f64);
  if (schedule_) {
    Tensor factor = schedule_(cast(steps, f64));
    if (factor.rank() != 0)
      CallSite("schedule", {}).fail("must give a scalar, not " + factor.type_name());
    rate = rate * factor;
  }
  current_lr.assign(cast(rate, f32));
  steps.assign(steps + 1);
  Tensor t = cast(steps, f64);
  for (std::size_t i = 0; i < step.parameters.size(); ++i) {
    const Variable& p = step.parameters[i];
    p.assign(cast(formula_({*this, p, nn::widened(p), step.gradients[i], t, rate}), p.dtype()));
  }
}

} // namespace detail

using detail::Method;
using detail::RuleMethod;

const Variable& Rule::lr() const { return Method::as<RuleMethod>(*this).lr; }
const Variable& Rule::current_lr() const { return Method::as<RuleMethod>(*this).current_lr; }
const Variable& Rule::steps() const { return Method::as<RuleMethod>(*this).steps; }

} // namespace ingot::optim
