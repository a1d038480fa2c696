#include "stdlib/rl/agent.h"

#include <ingot/agents/feudal.h>
#include <ingot/nn/linear.h>
#include <ingot/nn/recurrent.h>

namespace ingot::rl {
namespace {

Tensor unit(const Tensor& v) { return v * rsqrt(sum(square(v), -1, true) + 1e-12); }

/// y[t] = x[t] + decay[t] y[t + 1], along the first axis.
Tensor sum_ahead(const Tensor& x, const Tensor& decay) {
  auto step = [](const Tensors& later, const Tensors& now) {
    const Tensor y = now[0] + now[1] * later[0];
    return Scanned{{y}, {y}};
  };
  const Shape shape = x.shape();
  return scan(step, {zeros(f32, {shape.begin() + 1, shape.end()})}, {x, decay}, {.reverse = true})
      .ys[0];
}

/// What an agent carries from step to step. `age` counts the steps of the goal.
struct Memory {
  Tensor hidden, goal, age;

  static Memory of(const Tensor& joined, const FeudalOptions& o) {
    const Tensors parts = split(joined, {o.manager_size, o.manager_size + o.latent_size}, -1);
    return {parts[0], parts[1], parts[2]};
  }
  Tensor joined() const { return concatenate({hidden, goal, age}, -1); }
};

class Manager {
public:
  Manager(const Scope& scope, const FeudalOptions& o)
      : horizon_(o.horizon), gru_(scope / "gru", o.latent_size, o.manager_size),
        goal_(scope / "goal", o.manager_size, o.latent_size),
        value_(scope / "value", o.manager_size, 1) {}

  struct Decision {
    Memory memory;
    Tensor value;
  };

  /// It rates every state, but its own state and the goal change only when a goal has run out.
  Decision operator()(const Tensor& latent, const Memory& before) const {
    const Tensor h =
        squeeze(gru_(expand_dims(latent, 0), {.h = expand_dims(before.hidden, 0)}).output, 0);
    const Tensor is_due = before.age == 0;
    return {{where(is_due, h, before.hidden), where(is_due, unit(goal_(h)), before.goal),
             (before.age + 1) % horizon_},
            squeeze(value_(h), 1)};
  }

private:
  std::int64_t horizon_;
  nn::GRU gru_;
  nn::Linear goal_, value_;
};

} // namespace

void add_feudal(Module& m, const Task& task, const Network& encoder, const Network& actor,
                const Network& critic, const FeudalOptions& o, Location location) {
  const AgentBuilder agent("rl::add_feudal", m, task, Actions::any, location);
  agent.checks.positive({{"rollout_steps", o.rollout_steps},
                         {"latent_size", o.latent_size},
                         {"manager_size", o.manager_size},
                         {"horizon", o.horizon}});
  agent.checks.not_negative(
      {{"intrinsic_weight", o.intrinsic_weight}, {"ent_coef", o.ent_coef}, {"vf_coef", o.vf_coef}});
  agent.checks.shares({{"gamma", o.gamma},
                       {"worker_gamma", o.worker_gamma},
                       {"gae_lambda", o.gae_lambda},
                       {"random_goals", o.random_goals}});
  const std::int64_t seen = task.observation_size, remembered = o.manager_size + o.latent_size + 1;
  const Net latent(m, "encoder", encoder, seen, o.latent_size);
  const Manager manager(m / "manager", o);
  const Policy policy(m, actor, task, seen + o.latent_size);
  const Net value(m, "critic", critic, seen + o.latent_size, 1);
  const optim::Optimizer optimizer =
      agent.clipped(optim::Adam(m / "optimizer",
                                latent.parameters + (m / "manager").parameters() +
                                    policy.parameters + value.parameters,
                                {.lr = o.lr, .eps = 1e-5, .schedule = o.schedule}),
                    o.max_grad_norm);

  for (const bool explores : {false, true}) {
    agent.entry(explores ? "explore" : "act", [&](Entry& e) {
      const Tensor x = agent.observations(e);
      const Memory before = Memory::of(e.input("memory", f32, {agent.batch, remembered}), o);
      Memory after = manager(latent(x), before).memory;
      const Tensors keys = explores ? random_split(e.input("key", u64, {}), 3) : Tensors();
      if (explores)
        after.goal =
            where((before.age == 0) & random_bernoulli(keys[0], {agent.batch, 1}, o.random_goals),
                  unit(random_normal(keys[1], f32, after.goal.shape())), after.goal);
      const Distribution choice = policy(concatenate({x, after.goal}, 1));
      const Tensor action = explores ? choice.sample(keys[2]) : choice.mode();
      agent.output_actions(e, action);
      e.output("next_memory", after.joined());
      if (explores)
        e.output("sample", action);
    });
  }

  agent.entry("learn", [&](Entry& e) {
    const Dim steps = o.rollout_steps, envs = agent.batch;
    const Tensor x = e.input("observation", f32, {steps, envs, seen});
    const Tensor memory = e.input("memory", f32, {steps, envs, remembered});
    const Tensor goal = Memory::of(e.input("next_memory", f32, memory.shape()), o).goal;
    const Tensor sample = e.input("sample", action_type(task), action_shape(task, {steps, envs}));
    const Tensor reward = e.input("reward", f32, {steps, envs});
    const Tensor next_x = e.input("next_observation", f32, x.shape());
    const Tensor has_future = 1 - e.input("terminated", f32, {steps, envs});
    const Tensor goes_on = 1 - e.input("ended", f32, {steps, envs});
    auto rows = [&](const Tensor& t) { return reshape(t, {steps * envs, t.dim(2)}); };
    auto by_step = [&](const Tensor& t) { return reshape(t, {steps, envs, t.dim(1)}); };
    auto advantage = [&](const Tensor& r, double gamma, const Tensor& v, const Tensor& next_v) {
      return stop_gradient(
          sum_ahead(r + gamma * has_future * next_v - v, gamma * o.gae_lambda * goes_on));
    };
    // Its gradient moves `v` towards v + advantage.
    auto value_loss = [&](const Tensor& v, const Tensor& a) {
      return o.vf_coef * mean(square(v - stop_gradient(v) - a));
    };

    // The manager runs again, so that gradients reach back through its steps.
    const Tensor s = by_step(latent(rows(x))),
                 next_s = stop_gradient(by_step(latent(rows(next_x))));
    const Memory stored = Memory::of(memory, o);
    auto manage = [&](const Tensors& hidden, const Tensors& now) {
      const auto [after, v] = manager(now[0], {hidden[0], now[3], now[2]});
      const auto [later, next_v] = manager(now[1], {after.hidden, now[3], after.age});
      return Scanned{{after.hidden * expand_dims(now[4], 1)}, {after.goal, v, later.goal, next_v}};
    };
    const Tensors managed =
        scan(manage, {take(stored.hidden, 0, 0)}, {s, next_s, stored.age, goal, goes_on}).ys;

    // It turns each goal towards the way that the latent state then went, if that went well.
    const Tensor change = next_s - stop_gradient(s), age = squeeze(stored.age, 2);
    const Tensor travel = sum_ahead(change, expand_dims(goes_on * (age + 1 < o.horizon), 2));
    const Tensor gain = advantage(reward, o.gamma, managed[1], managed[3]);
    const Tensor manager_loss =
        -mean(where(age == 0, gain * sum(unit(travel) * managed[0], 2), 0)) * o.horizon +
        value_loss(managed[1], gain);

    const Tensor view = rows(concatenate({x, goal}, 2));
    const Tensor v = squeeze(by_step(value(view)), 2);
    const Tensor next_v = squeeze(by_step(value(rows(concatenate({next_x, managed[2]}, 2)))), 2);
    const Tensor obedience = sum(unit(change) * goal, 2);
    const Tensor a = advantage(reward + o.intrinsic_weight * obedience, o.worker_gamma, v, next_v);
    const Distribution pi = policy(view);
    const Tensor log_prob = pi.log_prob(reshape(sample, action_shape(task, {steps * envs})));
    const Tensor worker_loss =
        -mean(reshape(a, {-1}) * log_prob) + value_loss(v, a) - o.ent_coef * pi.mean_entropy();

    optimizer.step(manager_loss + worker_loss);
    e.output("loss", manager_loss + worker_loss);
  });
}

} // namespace ingot::rl
