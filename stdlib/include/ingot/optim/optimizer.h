// What all optimizers share. docs/training.md shows how they combine.
#pragma once

#include <ingot/module.h>

namespace ingot::optim {

namespace detail {
class Method;
} // namespace detail

struct StepOptions {
  /// How many terms the loss is the mean of, where batches should not count alike. Accumulate and
  /// DataParallel weight their means by it.
  std::optional<Tensor> weight = {};
  /// [..., classes], if the loss is their cross-entropy. Sophia then estimates the Hessian from
  /// them.
  std::optional<Tensor> logits = {};
};

/// A rule for updates, or a wrapper around another optimizer. Copies refer to the same one.
class Optimizer {
public:
  /// Differentiates a scalar, and updates the parameters that it depends on.
  void step(const Operand& loss, const StepOptions& options = {}) const;

  std::vector<Variable> parameters() const;
  /// The `lr` of each rule in it.
  std::vector<Variable> learning_rates() const;

protected:
  explicit Optimizer(std::shared_ptr<const detail::Method> method) : method_(std::move(method)) {}

private:
  friend class detail::Method;
  std::shared_ptr<const detail::Method> method_;
};

struct Partition {
  std::vector<Variable> chosen, others;
};

/// Splits parameters, as for Groups.
Partition partition(const std::vector<Variable>& parameters,
                    const std::function<bool(const Variable&)>& is_chosen);

} // namespace ingot::optim
