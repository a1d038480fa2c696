// Schulman et al., "Proximal policy optimization algorithms" (2017).
#include "stdlib/rl/agent.h"

#include <ingot/agents/on_policy.h>

namespace ingot::rl {

void add_ppo(Module& m, const Task& task, const Network& actor, const Network& critic,
             const PPOOptions& o, Location location) {
  const AgentBuilder agent("rl::add_ppo", m, task, Actions::any, location);
  agent.checks.not_negative(
      {{"ent_coef", o.ent_coef}, {"vf_coef", o.vf_coef}, {"clip_range", o.clip_range}});
  const Policy policy(m, actor, task, task.observation_size);
  const Net value(m, "critic", critic, task.observation_size, 1);
  const optim::Optimizer optimizer =
      agent.clipped(optim::Adam(m / "optimizer", policy.parameters + value.parameters,
                                {.lr = o.lr, .eps = 1e-5, .schedule = o.schedule}),
                    o.max_grad_norm);

  auto learn = [&](const Advantages& a) {
    Tensor advantage = a.advantage;
    if (o.normalize_advantage) // one row has no spread
      advantage = where(Operand(advantage.dim(0)) > 1,
                        (advantage - mean(advantage)) / (sqrt(var(advantage, 0, false, 1)) + 1e-8),
                        advantage);
    const Distribution pi = policy(a.observation);
    const Tensor ratio = exp(pi.log_prob(a.sample) - a.log_prob);
    const Tensor clipped = clip(ratio, 1 - o.clip_range, 1 + o.clip_range);
    const Tensor loss = -mean(minimum(ratio * advantage, clipped * advantage)) +
                        o.vf_coef * mean(square(squeeze(value(a.observation), 1) - a.returns)) -
                        o.ent_coef * pi.mean_entropy();
    optimizer.step(loss);
    return loss;
  };
  agent.add_rollouts({o.gamma, o.gae_lambda, o.rollout_steps, o.epochs, o.batch_size}, policy,
                     value, learn);
}

} // namespace ingot::rl
