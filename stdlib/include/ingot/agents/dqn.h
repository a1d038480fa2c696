#pragma once

#include <ingot/agents/task.h>

namespace ingot::rl {

struct DQNOptions {
  double lr = 1e-4;
  double gamma = 0.99;
  ReplayOptions replay = {};
  std::int64_t target_update_interval = 2500; ///< in updates
  /// The share of random actions falls from 1 to `final_epsilon` within `exploration_steps`.
  std::int64_t exploration_steps = 10'000;
  double final_epsilon = 0.05;
  double max_grad_norm = 10;

  bool double_q = false; ///< the online network picks the action that the target network rates
  bool dueling = false;  ///< the network gives a state's value, and each action's advantage
  /// Every matrix named `weight`, and its `bias`, gets learned, factorised noise, which explores in
  /// place of random actions.
  bool noisy = false;
  /// Above 1, the network gives a distribution over this many returns from v_min to v_max: C51.
  std::int64_t atoms = 1;
  double v_min = -10, v_max = 10;
  optim::Schedule schedule = {};
};

/// Deep Q-learning, for discrete actions. Its network is `q`.
void add_dqn(Module& module, const Task& task, const Network& network,
             const DQNOptions& options = {}, Location location = Location::current());

} // namespace ingot::rl
