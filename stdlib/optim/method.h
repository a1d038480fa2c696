// What stands behind an Optimizer.
#pragma once

#include "stdlib/options.h"
#include "stdlib/support.h"

#include <ingot/optim/wrappers.h>

#include <map>

namespace ingot::optim::detail {

class Method;
class RuleMethod;

/// One step, on its way in.
struct Step {
  /// Only those that the loss depends on.
  std::vector<Variable> parameters;
  /// Whole, unscaled, averaged over the ranks, and at least f32.
  Tensors gradients;
  Tensor loss;
  StepOptions options;
  const Method* outermost;
};

class Method {
public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  static const std::shared_ptr<const Method>& of(const Optimizer& optimizer) {
    return optimizer.method_;
  }
  /// The method of an optimizer that is known to have one of this kind.
  template <typename Kind>
  static const Kind& as(const Optimizer& optimizer) {
    return static_cast<const Kind&>(*optimizer.method_);
  }

  /// Scaling and averaging happen here, so they come first in whatever order wrappers are nested,
  /// and all ranks then take the same branches.
  virtual Tensors differentiate(const Tensor& scalar, const std::vector<Variable>& parameters,
                                const StepOptions& options) const;
  virtual void apply(const Step& step) const = 0;

  /// The sum of a scalar over the ranks whose gradients are averaged.
  Tensor total(const Tensor& x) const { return facts.is_parallel ? all_reduce(x) : x; }

  /// The parameters, but for the frozen ones.
  std::vector<Variable> trained() const;

  /// These hold for it together with all that it wraps.
  struct Facts {
    std::vector<Variable> parameters;
    std::vector<const RuleMethod*> rules;
    std::optional<Variable> loss_scale;
    bool is_parallel = false, skips_steps = false;
  } facts;
};

class Wrapper : public Method {
public:
  explicit Wrapper(const Optimizer& wrapped) : inner_(of(wrapped)) { facts = inner_->facts; }

  Tensors differentiate(const Tensor& scalar, const std::vector<Variable>& parameters,
                        const StepOptions& options) const override {
    return inner_->differentiate(scalar, parameters, options);
  }
  void apply(const Step& step) const override { inner_->apply(step); }

private:
  std::shared_ptr<const Method> inner_;
};

/// Optimizers compute, and keep their state, in this type.
inline DType working_type(const Variable& parameter) {
  return parameter.dtype() == f64 ? f64 : f32;
}

/// A piece of state with the shape of each parameter.
class PerParameter {
public:
  PerParameter(const Scope& scope, const std::vector<Variable>& parameters) {
    for (const Variable& p : parameters)
      variables_.emplace(p.name(), scope.state(p.name(), working_type(p), p.shape()));
  }

  const Variable& operator[](const Variable& parameter) const {
    return variables_.at(parameter.name());
  }

private:
  std::map<std::string, Variable> variables_;
};

inline Tensor lerp(const Operand& from, const Operand& to, const Operand& share) {
  return from + (to - from) * share;
}

/// Checks options, so that a mistake is found before any state is declared.
struct OptionChecks : ingot::OptionChecks {
  OptionChecks(const std::string& name, Location location)
      : ingot::OptionChecks("optim::" + name, location) {}
};

} // namespace ingot::optim::detail
