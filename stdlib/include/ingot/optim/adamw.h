#pragma once

#include <ingot/module.h>

namespace ingot::optim {

struct AdamWOptions {
  double lr = 1e-3;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double eps = 1e-8;
  double weight_decay = 1e-2;
};

/// Adam with decoupled weight decay, as in PyTorch. Its state is `lr` (f32), `step` (i64), and
/// `exp_avg.NAME` and `exp_avg_sq.NAME` for each parameter.
class AdamW {
public:
  AdamW(const Scope& scope, std::vector<Variable> parameters, const AdamWOptions& options = {},
        Location location = Location::current());

  /// Differentiates a scalar, and updates the parameters that it depends on.
  void step(const Operand& loss) const;

  /// A program can set the learning rate between calls, and an entry point can assign it.
  const Variable& lr() const { return lr_; }
  /// The number of steps taken.
  const Variable& steps() const { return steps_; }

private:
  AdamW(const CallSite& site, const Scope& scope, std::vector<Variable> parameters,
        const AdamWOptions& options);

  AdamWOptions options_;
  Variable lr_, steps_;
  std::vector<Variable> parameters_, means_, squares_;
};

} // namespace ingot::optim
