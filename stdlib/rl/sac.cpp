// Haarnoja et al., "Soft actor-critic algorithms and applications" (2018).
#include "stdlib/rl/agent.h"

#include <ingot/agents/off_policy.h>

namespace ingot::rl {

void add_sac(Module& m, const Task& task, const Network& actor, const Network& critic,
             const SACOptions& o, Location location) {
  const AgentBuilder agent("rl::add_sac", m, task, Actions::continuous, location);
  agent.checks.shares({{"tau", o.tau}});
  agent.checks.positive({{"initial_temperature", o.initial_temperature}});
  agent.checks.finite({{"target_entropy", o.target_entropy.value_or(0)}});
  const Net net(m, "actor", actor, task.observation_size, 2 * task.actions);
  const Critics q(m, "critic", critic, task, 2);
  const Variable log_alpha =
      m.parameter("log_temperature", f32, {}, init::constant(std::log(o.initial_temperature)));
  const Targets target(m, q.parameters);
  const optim::Adam actor_adam(m / "actor_optimizer", net.parameters,
                               {.lr = o.lr, .schedule = o.schedule});
  const optim::Adam critic_adam(m / "critic_optimizer", q.parameters,
                                {.lr = o.lr, .schedule = o.schedule});
  const optim::Adam alpha_adam(m / "temperature_optimizer", {log_alpha},
                               {.lr = o.lr, .schedule = o.schedule});

  struct Drawn {
    Tensor action, log_prob;
  };
  // A Gaussian, squashed by tanh. log(1 - tanh(u)^2) is spelled so that it stays finite.
  auto pi = [&](const Tensor& x, const Tensor& key) {
    const Tensors halves = split(net(x), 2, 1);
    const Tensor log_std = clip(halves[1], -20, 2), z = random_normal(key, f32, log_std.shape());
    const Tensor u = halves[0] + exp(log_std) * z;
    const Tensor squashing = 2 * (std::numbers::ln2 - u - nn::softplus(-2 * u));
    return Drawn{tanh(u), -sum(square(z) / 2 + log_std + half_log_two_pi + squashing, 1)};
  };

  agent.add_act([&](Tensor x) { return tanh(split(net(x), 2, 1)[0]); });
  auto explore = [&](Tensor x, Tensor key, Tensor) { return pi(x, key).action; };
  agent.add_replay(o.replay, o.gamma, explore, [&](const Transitions& t) {
    target.follow(critic_adam.steps(), o.tau);
    const Tensors keys = random_split(t.key);
    const Drawn now = pi(t.observation, keys[0]), then = pi(t.next_observation, keys[1]);
    const Tensor alpha = exp(log_alpha);
    alpha_adam.step(-log_alpha * mean(now.log_prob + o.target_entropy.value_or(-task.actions)));

    const Tensor next =
        target([&] { return min(q(t.next_observation, then.action), 0) - alpha * then.log_prob; });
    const Tensor errors = q(t.observation, t.action) - (t.reward + t.discount * next);
    const Tensor loss = mean(t.weight * sum(square(errors), 0)) / 2;
    critic_adam.step(loss);
    actor_adam.step(mean(alpha * now.log_prob - min(q(t.observation, now.action), 0)));
    return Learned{loss, mean(abs(errors), 0)};
  });
}

} // namespace ingot::rl
