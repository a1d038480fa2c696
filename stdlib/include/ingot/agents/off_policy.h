// Agents for continuous actions that learn from replay. Their networks are `actor`, and `critic.0`
// and so on, which rate an observation joined with an action. Noise and the critics' actions are
// in units in which the task's range is [-1, 1].
#pragma once

#include <ingot/agents/task.h>

namespace ingot::rl {

struct DDPGOptions {
  double lr = 1e-3;
  double gamma = 0.99;
  double tau = 0.005; ///< how far target networks move in an update
  ReplayOptions replay = {};
  double action_noise = 0.1; ///< a standard deviation, for exploring
  optim::Schedule schedule = {};
};

void add_ddpg(Module& module, const Task& task, const Network& actor, const Network& critic,
              const DDPGOptions& options = {}, Location location = Location::current());

struct TD3Options {
  double lr = 1e-3;
  double gamma = 0.99;
  double tau = 0.005;
  ReplayOptions replay = {};
  double action_noise = 0.1;
  std::int64_t policy_delay = 2; ///< the critics' updates for each of the actor and the targets
  double target_policy_noise = 0.2, target_noise_clip = 0.5;
  optim::Schedule schedule = {};
};

void add_td3(Module& module, const Task& task, const Network& actor, const Network& critic,
             const TD3Options& options = {}, Location location = Location::current());

struct SACOptions {
  double lr = 3e-4;
  double gamma = 0.99;
  double tau = 0.005;
  ReplayOptions replay = {};
  double initial_temperature = 1;
  std::optional<double> target_entropy = {}; ///< by default, minus the number of actions
  optim::Schedule schedule = {};
};

/// The actor gives the means and then the logarithms of the deviations. The temperature is learned
/// as the parameter `log_temperature`.
void add_sac(Module& module, const Task& task, const Network& actor, const Network& critic,
             const SACOptions& options = {}, Location location = Location::current());

} // namespace ingot::rl
