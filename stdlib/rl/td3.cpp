// Fujimoto et al., "Addressing function approximation error in actor-critic methods" (2018).
#include "stdlib/rl/agent.h"

#include <ingot/agents/off_policy.h>

namespace ingot::rl {

void add_td3(Module& m, const Task& task, const Network& actor, const Network& critic,
             const TD3Options& o, Location location) {
  const AgentBuilder agent("rl::add_td3", m, task, Actions::continuous, location);
  agent.checks.shares({{"tau", o.tau}});
  agent.checks.positive({{"policy_delay", o.policy_delay}});
  agent.checks.not_negative({{"action_noise", o.action_noise},
                             {"target_policy_noise", o.target_policy_noise},
                             {"target_noise_clip", o.target_noise_clip}});
  const Net net(m, "actor", actor, task.observation_size, task.actions);
  const Critics q(m, "critic", critic, task, 2);
  const Targets target(m, net.parameters + q.parameters);
  const optim::Adam actor_adam(m / "actor_optimizer", net.parameters,
                               {.lr = o.lr, .schedule = o.schedule});
  const optim::Adam critic_adam(m / "critic_optimizer", q.parameters,
                                {.lr = o.lr, .schedule = o.schedule});
  auto pi = [&](Tensor x) { return tanh(net(x)); };

  agent.add_act(pi);
  auto explore = [&](Tensor x, Tensor key, Tensor) {
    return random_normal(key, f32, {agent.batch, task.actions}, pi(x), o.action_noise);
  };
  agent.add_replay(o.replay, o.gamma, explore, [&](const Transitions& t) {
    target.follow(critic_adam.steps(), o.tau, o.policy_delay);
    const Tensor noise = clip(o.target_policy_noise * random_normal(t.key, f32, t.action.shape()),
                              -o.target_noise_clip, o.target_noise_clip);
    const Tensor next = target(
        [&] { return min(q(t.next_observation, clip(pi(t.next_observation) + noise, -1, 1)), 0); });
    const Tensor errors = q(t.observation, t.action) - (t.reward + t.discount * next);
    const Tensor loss = mean(t.weight * sum(square(errors), 0));
    critic_adam.step(loss);
    when(critic_adam.steps() % o.policy_delay == 0,
         [&] { actor_adam.step(-mean(q.first(t.observation, pi(t.observation)))); });
    return Learned{loss, mean(abs(errors), 0)};
  });
}

} // namespace ingot::rl
