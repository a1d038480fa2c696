// The rules for updates. Those that PyTorch has take its names and defaults.
#pragma once

#include <ingot/optim/schedules.h>

#include <array>

namespace ingot::optim {

/// Its state is `lr`, `current_lr` and `step`, and what it keeps for a parameter is `KIND.NAME`.
class Rule : public Optimizer {
public:
  /// An f32 scalar, which the schedule multiplies. A program can set it between calls, and an entry
  /// point can assign it.
  const Variable& lr() const;
  /// What the latest step used.
  const Variable& current_lr() const;
  /// The number of steps taken, an i64 scalar.
  const Variable& steps() const;

protected:
  using Optimizer::Optimizer;
};

struct SGDOptions {
  double lr = 1e-3;
  double momentum = 0;
  double dampening = 0;
  double weight_decay = 0;
  bool nesterov = false;
  Schedule schedule = {};
};

/// With momentum, it keeps `momentum_buffer`.
class SGD : public Rule {
public:
  SGD(const Scope& scope, std::vector<Variable> parameters, const SGDOptions& options = {},
      Location location = Location::current());
};

struct AdamOptions {
  double lr = 1e-3;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double eps = 1e-8;
  double weight_decay = 0;
  bool amsgrad = false;
  Schedule schedule = {};
};

/// It keeps `exp_avg` and `exp_avg_sq`, and for AMSGrad `max_exp_avg_sq`.
class Adam : public Rule {
public:
  Adam(const Scope& scope, std::vector<Variable> parameters, const AdamOptions& options = {},
       Location location = Location::current());
};

struct AdamWOptions {
  double lr = 1e-3;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double eps = 1e-8;
  double weight_decay = 1e-2;
  bool amsgrad = false;
  Schedule schedule = {};
};

/// Adam with decoupled weight decay.
class AdamW : public Rule {
public:
  AdamW(const Scope& scope, std::vector<Variable> parameters, const AdamWOptions& options = {},
        Location location = Location::current());
};

struct AdagradOptions {
  double lr = 1e-2;
  double lr_decay = 0;
  double weight_decay = 0;
  double initial_accumulator_value = 0;
  double eps = 1e-10;
  Schedule schedule = {};
};

/// It keeps `sum`.
class Adagrad : public Rule {
public:
  Adagrad(const Scope& scope, std::vector<Variable> parameters, const AdagradOptions& options = {},
          Location location = Location::current());
};

struct RMSPropOptions {
  double lr = 1e-2;
  double alpha = 0.99;
  double eps = 1e-8;
  double weight_decay = 0;
  double momentum = 0;
  bool centered = false;
  Schedule schedule = {};
};

/// It keeps `square_avg`, and as the options need them `momentum_buffer` and `grad_avg`.
class RMSProp : public Rule {
public:
  RMSProp(const Scope& scope, std::vector<Variable> parameters, const RMSPropOptions& options = {},
          Location location = Location::current());
};

struct AdafactorOptions {
  double lr = 1e-2;
  double beta2_decay = -0.8;
  std::optional<double> eps1 = {}; ///< by default, the machine epsilon of f32, or of f64
  double eps2 = 1e-3;
  double d = 1;
  double weight_decay = 0;
  Schedule schedule = {};
};

/// PyTorch's variant. It keeps `row_var` and `col_var` for the last two axes, or `variance`.
class Adafactor : public Rule {
public:
  Adafactor(const Scope& scope, std::vector<Variable> parameters,
            const AdafactorOptions& options = {}, Location location = Location::current());
};

struct LionOptions {
  double lr = 1e-4;
  double beta1 = 0.9;
  double beta2 = 0.99;
  double weight_decay = 0;
  Schedule schedule = {};
};

/// It keeps `exp_avg`.
class Lion : public Rule {
public:
  Lion(const Scope& scope, std::vector<Variable> parameters, const LionOptions& options = {},
       Location location = Location::current());
};

struct LAMBOptions {
  double lr = 1e-3;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double eps = 1e-6;
  double weight_decay = 1e-2;
  Schedule schedule = {};
};

/// Adam, with each parameter's update scaled to that parameter's norm.
class LAMB : public Rule {
public:
  LAMB(const Scope& scope, std::vector<Variable> parameters, const LAMBOptions& options = {},
       Location location = Location::current());
};

struct SophiaOptions {
  double lr = 1e-4;
  double beta1 = 0.96;
  double beta2 = 0.99;
  double gamma = 0.01; ///< a step is clipped where the momentum exceeds gamma times the Hessian
  double eps = 1e-12;
  double weight_decay = 0.1;
  std::int64_t interval = 10; ///< the steps from one estimate of the Hessian to the next
  Initializer probe = {};     ///< draws Hutchinson's vectors; by default, standard normal ones
  Schedule schedule = {};
};

/// It keeps `exp_avg` and `hessian`, and one `key`. The estimate is Hutchinson's, or with
/// StepOptions::logits the Gauss-Newton-Bartlett one.
class Sophia : public Rule {
public:
  Sophia(const Scope& scope, std::vector<Variable> parameters, const SophiaOptions& options = {},
         Location location = Location::current());
};

struct MuonOptions {
  double lr = 1e-3;
  double weight_decay = 0.1;
  double momentum = 0.95;
  bool nesterov = true;
  std::array<double, 3> ns_coefficients = {3.4445, -4.775, 2.0315};
  double eps = 1e-7;
  int ns_steps = 5;
  bool match_rms_adamw = false; ///< scales updates so that AdamW's learning rate suits it
  Schedule schedule = {};
};

/// For matrices; the further axes of a convolution's weight count as columns. It keeps
/// `momentum_buffer`, and orthogonalises it by Newton-Schulz products in f32 or f64.
class Muon : public Rule {
public:
  Muon(const Scope& scope, std::vector<Variable> parameters, const MuonOptions& options = {},
       Location location = Location::current());
};

} // namespace ingot::optim
