#pragma once

#include <ingot/agents/task.h>

namespace ingot::rl {

struct FeudalOptions {
  double lr = 1e-3;
  double gamma = 0.99, worker_gamma = 0.9, gae_lambda = 0.95;
  std::int64_t rollout_steps = 40; ///< of each environment, for one update
  std::int64_t latent_size = 8, manager_size = 32;
  std::int64_t horizon = 10;     ///< the steps that a goal holds for
  double intrinsic_weight = 0.1; ///< of the cosine in the worker's reward
  double random_goals = 0.1;     ///< their share while exploring
  double ent_coef = 0.001, vf_coef = 0.5;
  double max_grad_norm = 0.5;
  optim::Schedule schedule = {};
};

/// After Vezhnevets et al., "FeUdal networks for hierarchical reinforcement learning" (2017). The
/// `encoder` gives the latent state, from which a GRU, `manager`, sets goals. The worker's `actor`
/// and `critic` see the observation joined with the goal. `act` also takes a `memory`, which is
/// zeros at the start of an episode, and gives the `next_memory`.
void add_feudal(Module& module, const Task& task, const Network& encoder, const Network& actor,
                const Network& critic, const FeudalOptions& options = {},
                Location location = Location::current());

} // namespace ingot::rl
