// Mnih et al. (2015), with the additions that Hessel et al. combine in "Rainbow" (2017).
#include "stdlib/rl/agent.h"

#include <ingot/agents/dqn.h>
#include <ingot/nn/losses.h>

namespace ingot::rl {
namespace {

/// What a network says of returns [..., atoms]: their mean, or the logits of their distribution.
struct Returns {
  std::int64_t atoms;
  double low, high;

  double spacing() const { return (high - low) / static_cast<double>(atoms - 1); }
  Tensor support() const { return low + arange(atoms) * spacing(); }
  Tensor expected(const Tensor& z) const {
    return atoms == 1 ? squeeze(z, -1) : sum(softmax(z) * support(), -1);
  }

  /// Each transition's loss and error, against reward + discount * next.
  Learned compare(const Tensor& z, const Tensor& next, const Transitions& t) const {
    if (atoms == 1) {
      const Tensor target = t.reward + t.discount * expected(next);
      return {nn::huber_loss(expected(z), target, {nn::Reduction::none}),
              abs(expected(z) - target)};
    }
    // Each moved atom shares its probability between its two neighbours on the support.
    const Tensor moved = expand_dims(t.reward, 1) + expand_dims(t.discount, 1) * support();
    const Tensor places = expand_dims((clip(moved, low, high) - low) / spacing(), 2);
    const Tensor target =
        sum(expand_dims(softmax(next), 2) * relu(1 - abs(places - arange(atoms))), 1);
    const Tensor loss = -sum(target * log_softmax(z), 1);
    return {loss, loss};
  }
};

} // namespace

void add_dqn(Module& m, const Task& task, const Network& network, const DQNOptions& o,
             Location location) {
  const AgentBuilder agent("rl::add_dqn", m, task, Actions::discrete, location);
  agent.checks.positive({{"target_update_interval", o.target_update_interval},
                         {"exploration_steps", o.exploration_steps},
                         {"atoms", o.atoms},
                         {"v_max - v_min", o.v_max - o.v_min}});
  agent.checks.shares({{"final_epsilon", o.final_epsilon}});
  const Returns returns{o.atoms, o.v_min, o.v_max};
  const std::int64_t heads = task.actions + (o.dueling ? 1 : 0);
  const Net net(m, "q", network, task.observation_size, heads * o.atoms);
  std::optional<Noise> noise;
  if (o.noisy)
    noise.emplace(agent.checks.site, m, net.parameters);
  const std::vector<Variable> parameters =
      noise ? net.parameters + noise->parameters : net.parameters;
  const Targets target(m, parameters);
  const optim::Adam adam(m / "optimizer", parameters, {.lr = o.lr, .schedule = o.schedule});
  const optim::Optimizer optimizer = agent.clipped(adam, o.max_grad_norm);

  auto q = [&](const Tensor& x) {
    const Tensor z = reshape(net(x), {x.dim(0), heads, o.atoms});
    if (!o.dueling)
      return z;
    const Tensor value = slice(z, 1, {0, 1}), advantages = slice(z, 1, {1});
    return value + advantages - mean(advantages, 1, true);
  };
  auto noisy_q = [&](const Tensor& x, const Tensor& key) {
    return noise ? (*noise)(key, [&] { return q(x); }) : q(x);
  };
  auto greedy = [&](const Tensor& z) { return argmax(returns.expected(z), 1); };

  agent.add_act([&](Tensor x) { return greedy(q(x)); });
  auto explore = [&](Tensor x, Tensor key, Tensor steps) {
    if (noise)
      return greedy(noisy_q(x, key));
    const Tensor epsilon = 1 - (1 - o.final_epsilon) * minimum(steps / o.exploration_steps, 1);
    const Tensors keys = random_split(key);
    return where(random_bernoulli(keys[0], {agent.batch}, epsilon), agent.random_actions(keys[1]),
                 greedy(q(x)));
  };
  ReplayOptions replay = o.replay;
  replay.batch_size = replay.batch_size.value_or(32);
  replay.train_freq = replay.train_freq.value_or(4);
  agent.add_replay(replay, o.gamma, explore, [&](const Transitions& t) {
    target.follow(adam.steps(), 1, o.target_update_interval);
    const Tensors keys = random_split(t.key, 3);
    const Tensor next = target([&] { return noisy_q(t.next_observation, keys[1]); });
    const Tensor best = greedy(o.double_q ? noisy_q(t.next_observation, keys[2]) : next);
    const Learned each =
        returns.compare(pick(noisy_q(t.observation, keys[0]), t.action), pick(next, best), t);
    const Tensor loss = mean(t.weight * each.loss);
    optimizer.step(loss);
    return Learned{loss, each.error};
  });
}

} // namespace ingot::rl
