// What the rules for updates share: their state, the learning rate, and sharding.
#pragma once

#include "stdlib/optim/method.h"

#include <ingot/optim/rules.h>

namespace ingot::optim::detail {

/// One parameter in one step.
///
/// State of its shape may be sharded. So a formula takes the part() of what it combines with such
/// state, and makes the outcome whole() again. Without sharding, neither does anything.
struct Update {
  const RuleMethod& rule;
  const Variable& parameter;
  /// Its value and its gradient.
  Tensor p, g;
  /// The number of this step, from 1, and its learning rate. In f32, 1 - beta^t would lose half its
  /// digits in the first steps, so both are f64.
  Tensor t, lr;

  const Variable& state(const std::string& kind) const;
  /// Moves that state towards `value`, and gives it.
  Tensor average(const std::string& kind, const Operand& value, double decay) const;

  Tensor part(const Tensor& x) const;
  Tensor whole(const Tensor& x) const;
  /// An f64 scalar in the working type.
  Tensor scalar(const Tensor& x) const { return cast(x, p.dtype()); }

  /// The gradient, with that of an L2 penalty.
  Tensor penalised(double weight_decay) const {
    return weight_decay != 0 ? g + weight_decay * p : g;
  }
  /// The value after decoupled weight decay.
  Tensor decayed(double weight_decay) const {
    return weight_decay != 0 ? p * scalar(1 - lr * weight_decay) : p;
  }
};

class RuleMethod : public Method {
public:
  /// Gives the parameter's new value.
  using Formula = std::function<Tensor(const Update&)>;

  RuleMethod(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
             double first_lr, Schedule schedule, Formula formula);

  /// Declares state with the shape of each parameter.
  void keep(const std::string& kind, const Initializer& initializer = {});
  /// Declares state for one parameter. It is never sharded.
  void keep(const std::string& kind, const Variable& parameter, const Shape& shape);
  const Variable& state(const std::string& kind, const Variable& parameter) const;

  void shard() const;
  Tensor part(const Tensor& x) const { return is_sharded() ? own_part(x) : x; }
  bool is_sharded() const { return !shardable_.empty() && shardable_.front().is_sharded(); }

  void apply(const Step& step) const override;

  const Scope scope;
  const Variable lr, current_lr, steps;
  /// Whether a DataParallel has been put around it.
  mutable bool is_averaged = false;
  /// Runs once in each step, before the formula does and before `steps` grows.
  std::function<void(const RuleMethod&, const Step&)> prepare;

private:
  Schedule schedule_;
  Formula formula_;
  std::map<std::pair<std::string, std::string>, Variable> state_;
  std::vector<Variable> shardable_;
};

/// A rule with the `lr` and the `schedule` of these options.
template <typename Options>
std::shared_ptr<RuleMethod> make_rule(const OptionChecks& checks, const Scope& scope,
                                      std::vector<Variable> parameters, const Options& options,
                                      RuleMethod::Formula formula) {
  checks.not_negative({{"lr", options.lr}, {"weight_decay", options.weight_decay}});
  return std::make_shared<RuleMethod>(checks, scope, std::move(parameters), options.lr,
                                      options.schedule, std::move(formula));
}

} // namespace ingot::optim::detail
