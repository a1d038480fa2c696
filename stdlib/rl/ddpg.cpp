// Lillicrap et al., "Continuous control with deep reinforcement learning" (2015).
#include "stdlib/rl/agent.h"

#include <ingot/agents/off_policy.h>

namespace ingot::rl {

void add_ddpg(Module& m, const Task& task, const Network& actor, const Network& critic,
              const DDPGOptions& o, Location location) {
  const AgentBuilder agent("rl::add_ddpg", m, task, Actions::continuous, location);
  agent.checks.shares({{"tau", o.tau}});
  agent.checks.not_negative({{"action_noise", o.action_noise}});
  const Net net(m, "actor", actor, task.observation_size, task.actions);
  const Critics q(m, "critic", critic, task, 1);
  const Targets target(m, net.parameters + q.parameters);
  const optim::Adam actor_adam(m / "actor_optimizer", net.parameters,
                               {.lr = o.lr, .schedule = o.schedule});
  const optim::Adam critic_adam(m / "critic_optimizer", q.parameters,
                                {.lr = o.lr, .schedule = o.schedule});
  auto mu = [&](Tensor x) { return tanh(net(x)); };

  agent.add_act(mu);
  auto explore = [&](Tensor x, Tensor key, Tensor) {
    return random_normal(key, f32, {agent.batch, task.actions}, mu(x), o.action_noise);
  };
  agent.add_replay(o.replay, o.gamma, explore, [&](const Transitions& t) {
    target.follow(critic_adam.steps(), o.tau);
    const Tensor next = target([&] { return q(t.next_observation, mu(t.next_observation)); });
    const Tensor error = q(t.observation, t.action) - (t.reward + t.discount * next);
    const Tensor loss = mean(t.weight * square(error));
    critic_adam.step(loss);
    actor_adam.step(-mean(q(t.observation, mu(t.observation))));
    return Learned{loss, mean(abs(error), 0)};
  });
}

} // namespace ingot::rl
