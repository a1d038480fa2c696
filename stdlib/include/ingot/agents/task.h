// What every agent is given.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>
#include <ingot/optim/schedules.h>

namespace ingot::rl {

/// Observations are f32 [batch, observation_size]. Actions are i32 [batch] in [0, actions), or if
/// they are continuous, f32 [batch, actions] in [low, high].
struct Task {
  std::int64_t observation_size = 0;
  std::int64_t actions = 0;
  bool continuous = false;
  double low = -1, high = 1;
  std::int64_t max_envs = 64; ///< the largest batch to act on
};

/// Makes a network from [batch, inputs] to [batch, outputs], with its variables in the scope. An
/// agent calls it for each network that it needs. It may also use parameters from elsewhere in the
/// module, such as a shared trunk, which the agent then trains too.
using Network =
    std::function<nn::Layer(const Scope& scope, std::int64_t inputs, std::int64_t outputs)>;

/// A models::MLP with these hidden widths.
Network mlp(std::vector<std::int64_t> hidden, nn::Activation activation = nn::relu);

/// How the runtime keeps and samples past steps. Steps are counted over all environments.
struct ReplayOptions {
  std::int64_t capacity = 100'000;
  std::optional<std::int64_t> batch_size = {}; ///< by default 32 for DQN, and otherwise 256
  std::int64_t learning_starts = 1000; ///< the steps of random actions before the first update
  /// There are `gradient_steps` updates each time that every environment has taken `train_freq`:
  /// by default 4 for DQN, and otherwise 1.
  std::optional<std::int64_t> train_freq = {};
  std::int64_t gradient_steps = 1;
  std::int64_t n_steps = 1; ///< the rewards in a return
  /// Above 0, a step is sampled in proportion to this power of its latest error. Weights correct
  /// for that with a power that rises from `priority_beta` to 1 within `beta_steps`.
  double priority_alpha = 0, priority_beta = 0.4;
  std::int64_t beta_steps = 100'000;
};

} // namespace ingot::rl
