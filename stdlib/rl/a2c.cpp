// The synchronous form of Mnih et al., "Asynchronous methods for deep reinforcement learning"
// (2016).
#include "stdlib/rl/agent.h"

#include <ingot/agents/on_policy.h>

namespace ingot::rl {

void add_a2c(Module& m, const Task& task, const Network& actor, const Network& critic,
             const A2COptions& o, Location location) {
  const AgentBuilder agent("rl::add_a2c", m, task, Actions::any, location);
  agent.checks.not_negative({{"ent_coef", o.ent_coef}, {"vf_coef", o.vf_coef}});
  const Policy policy(m, actor, task, task.observation_size);
  const Net value(m, "critic", critic, task.observation_size, 1);
  const optim::Optimizer optimizer =
      agent.clipped(optim::RMSProp(m / "optimizer", policy.parameters + value.parameters,
                                   {.lr = o.lr, .eps = 1e-5, .schedule = o.schedule}),
                    o.max_grad_norm);

  auto learn = [&](const Advantages& a) {
    const Distribution pi = policy(a.observation);
    const Tensor loss = -mean(a.advantage * pi.log_prob(a.sample)) +
                        o.vf_coef * mean(square(squeeze(value(a.observation), 1) - a.returns)) -
                        o.ent_coef * pi.mean_entropy();
    optimizer.step(loss);
    return loss;
  };
  agent.add_rollouts({o.gamma, o.gae_lambda, o.rollout_steps, 1, o.rollout_steps * task.max_envs},
                     policy, value, learn);
}

} // namespace ingot::rl
