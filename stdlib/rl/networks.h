// The users' networks, in the roles that agents give them.
#pragma once

#include <ingot/agents/task.h>

#include <cmath>
#include <numbers>

namespace ingot::rl {

inline const double half_log_two_pi = std::log(2 * std::numbers::pi) / 2;

inline DType action_type(const Task& task) { return task.continuous ? f32 : i32; }
inline Shape action_shape(const Task& task, Shape leading) {
  if (task.continuous)
    leading.emplace_back(task.actions);
  return leading;
}

/// The element of each row that an index picks, or with a third axis, the vector.
Tensor pick(const Tensor& rows, const Tensor& indices);

/// Those of both, each once.
std::vector<Variable> operator+(std::vector<Variable> a, const std::vector<Variable>& b);

/// Its errors name the line of the CallSite that is alive.
class Net {
public:
  Net(const Scope& module, const std::string& name, const Network& make, std::int64_t inputs,
      std::int64_t outputs);

  /// [batch, outputs], in f32.
  Tensor operator()(const Tensor& x) const;

  /// Its own, and the ones that the user has declared elsewhere, which it may use.
  std::vector<Variable> parameters;

private:
  std::string name_;
  std::int64_t outputs_;
  nn::Layer layer_;
};

/// Networks that each rate an observation and a continuous action.
class Critics {
public:
  Critics(const Scope& module, const std::string& name, const Network& make, const Task& task,
          int count);

  /// [count, batch]
  Tensor operator()(const Tensor& observation, const Tensor& action) const;
  Tensor first(const Tensor& observation, const Tensor& action) const {
    return nets_.front()(concatenate({observation, action}, 1));
  }

  std::vector<Variable> parameters;

private:
  std::vector<Net> nets_;
};

/// Slow copies of parameters, named `target.NAME`.
class Targets {
public:
  Targets(const Scope& module, std::vector<Variable> parameters);

  /// Moves them by `tau` if `updates` is a multiple of `interval`. An update starts with this,
  /// rather than ends, so that the first one can make the copies, of any weights that were loaded.
  void follow(const Operand& updates, double tau, std::int64_t interval = 1) const;
  /// `f()` with the copies, and without a gradient.
  Tensor operator()(const std::function<Tensor()>& f) const;

private:
  std::vector<Variable> parameters_, copies_;
};

/// Learned noise on each linear layer, from Fortunato et al., "Noisy networks for exploration"
/// (2017). Its deviations are the parameters `sigma.NAME`.
class Noise {
public:
  Noise(const CallSite& site, const Scope& module, const std::vector<Variable>& candidates);

  /// `f()` with one draw of the noise.
  Tensor operator()(const Tensor& key, const std::function<Tensor()>& f) const;

  std::vector<Variable> parameters;

private:
  std::vector<Variable> means_; ///< each weight, and then its bias if it has one
};

/// Over the actions of each row: categorical, or Gaussian if it has a `log_std`.
struct Distribution {
  Tensor outputs;
  std::optional<Tensor> log_std;

  Tensor mode() const;
  Tensor sample(const Tensor& key) const;
  Tensor log_prob(const Tensor& actions) const;
  Tensor mean_entropy() const;
};

/// The network `actor`, and for continuous actions `log_std`.
class Policy {
public:
  Policy(const Scope& module, const Network& make, const Task& task, std::int64_t inputs);

  Distribution operator()(const Tensor& x) const;

  std::vector<Variable> parameters;

private:
  Net actor_;
  std::optional<Variable> log_std_;
};

} // namespace ingot::rl
