// Agents that learn from their latest steps, with discrete or continuous actions. Their networks
// are `actor` and `critic`. Continuous actions are Gaussian, with the parameter `log_std`.
#pragma once

#include <ingot/agents/task.h>

namespace ingot::rl {

struct A2COptions {
  double lr = 7e-4; ///< of RMSProp
  double gamma = 0.99, gae_lambda = 1;
  std::int64_t rollout_steps = 5; ///< of each environment, for one update
  double ent_coef = 0, vf_coef = 0.5;
  double max_grad_norm = 0.5;
  optim::Schedule schedule = {};
};

void add_a2c(Module& module, const Task& task, const Network& actor, const Network& critic,
             const A2COptions& options = {}, Location location = Location::current());

struct PPOOptions {
  double lr = 3e-4;
  double gamma = 0.99, gae_lambda = 0.95;
  std::int64_t rollout_steps = 2048; ///< of each environment
  std::int64_t epochs = 10, batch_size = 64;
  double clip_range = 0.2;
  bool normalize_advantage = true; ///< in each batch
  double ent_coef = 0, vf_coef = 0.5;
  double max_grad_norm = 0.5;
  optim::Schedule schedule = {};
};

void add_ppo(Module& module, const Task& task, const Network& actor, const Network& critic,
             const PPOOptions& options = {}, Location location = Location::current());

} // namespace ingot::rl
