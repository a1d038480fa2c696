#include "stdlib/rl/agent.h"

namespace ingot::rl {
namespace {

Dim declare_batch(const OptionChecks& checks, Module& module, const Task& task, Actions actions) {
  checks.positive({{"observation_size", task.observation_size},
                   {"actions", task.actions},
                   {"max_envs", task.max_envs},
                   {"high - low", task.high - task.low}});
  if (actions != Actions::any && task.continuous != (actions == Actions::continuous))
    checks.site.fail(task.continuous ? "needs discrete actions" : "needs continuous actions");
  if (!(module / "agent").variables().empty())
    checks.site.fail("the module is an agent already");
  return module.dim("envs", {.min = 1, .max = task.max_envs});
}

Tensor from_unit(const Task& task, const Tensor& actions) {
  if (!task.continuous)
    return actions;
  return actions * ((task.high - task.low) / 2) + (task.high + task.low) / 2;
}

Tensor to_unit(const Task& task, const Tensor& actions) {
  if (!task.continuous)
    return actions;
  return (actions - (task.high + task.low) / 2) / ((task.high - task.low) / 2);
}

} // namespace

AgentBuilder::AgentBuilder(const char* algorithm, Module& module, const Task& task, Actions actions,
                           Location location)
    : checks(algorithm, location), batch(declare_batch(checks, module, task, actions)),
      module_(module), task_(task), algorithm_(algorithm), location_(location) {
  declare_setting("actions", task.actions);
  if (task.continuous) {
    declare_setting("low", task.low);
    declare_setting("high", task.high);
  }
}

Tensor finite_input(Entry& e, const char* name, const Shape& shape) {
  const Tensor x = e.input(name, f32, shape);
  check(isfinite(x), "an observation has a NaN or an infinity");
  return x;
}

void AgentBuilder::entry(const std::string& name, const std::function<void(Entry&)>& build) const {
  module_.entry(name, [&](Entry& e) {
    const CallSite site(algorithm_, location_);
    build(e);
  });
}

optim::Optimizer AgentBuilder::clipped(const optim::Optimizer& inner, double max_grad_norm) const {
  if (max_grad_norm == INFINITY)
    return inner;
  checks.positive({{"max_grad_norm", max_grad_norm}});
  return optim::ClipByNorm(inner, max_grad_norm);
}

void AgentBuilder::output_actions(Entry& e, const Tensor& actions) const {
  if (task_.continuous)
    check(~isnan(actions), "the policy gives NaN");
  e.output("action", task_.continuous ? clip(actions, task_.low, task_.high) : cast(actions, i32));
}

Variable AgentBuilder::declare_setting(const std::string& name, double value) const {
  return (module_ / "agent").state(name, f64, {}, init::constant(value));
}

Tensor AgentBuilder::random_actions(const Tensor& key) const {
  return task_.continuous ? random_uniform(key, f32, {batch, task_.actions}, -1, 1)
                          : random_integers(key, i64, {batch}, 0, task_.actions);
}

void AgentBuilder::add_act(const Actor& actor) const {
  entry("act", [&](Entry& e) { output_actions(e, from_unit(task_, actor(observations(e)))); });
}

void AgentBuilder::add_replay(const ReplayOptions& o, double gamma, const Explorer& explorer,
                              const std::function<Learned(const Transitions&)>& learn) const {
  const std::int64_t batch_size = o.batch_size.value_or(256);
  const NamedOptions counts{{"capacity", o.capacity},
                            {"train_freq", o.train_freq.value_or(1)},
                            {"gradient_steps", o.gradient_steps},
                            {"n_steps", o.n_steps},
                            {"beta_steps", o.beta_steps}},
      shares{{"gamma", gamma},
             {"priority_alpha", o.priority_alpha},
             {"priority_beta", o.priority_beta}};
  checks.positive(counts);
  checks.shares(shares);
  checks.positive({{"batch_size", batch_size}});
  checks.not_negative({{"learning_starts", o.learning_starts}});
  for (const auto& settings : {counts, shares})
    for (const auto& [name, value] : settings)
      declare_setting(name, value);
  const Variable learning_starts = declare_setting("learning_starts", o.learning_starts);

  entry("explore", [&](Entry& e) {
    const Tensor x = observations(e), key = e.input("key", u64, {});
    const Tensor steps = e.input("steps", i64, {});
    const Tensors keys = random_split(key);
    const Tensor chosen =
        where(steps < learning_starts, random_actions(keys[0]), explorer(x, keys[1], steps));
    output_actions(e, from_unit(task_, chosen));
  });
  entry("learn", [&](Entry& e) {
    const Shape each{batch_size}, seen{batch_size, task_.observation_size};
    const Learned learned = learn(
        {.observation = e.input("observation", f32, seen),
         .action = to_unit(task_, e.input("action", action_type(task_), action_shape(task_, each))),
         .reward = e.input("reward", f32, each),
         .next_observation = e.input("next_observation", f32, seen),
         .discount = e.input("discount", f32, each),
         .weight = e.input("weight", f32, each),
         .key = e.input("key", u64, {})});
    e.output("loss", learned.loss);
    e.output("error", learned.error);
  });
}

void AgentBuilder::add_rollouts(const RolloutOptions& o, const Policy& policy, const Net& critic,
                                const std::function<Tensor(const Advantages&)>& learn) const {
  checks.shares({{"gamma", o.gamma}, {"gae_lambda", o.gae_lambda}});
  checks.positive({{"rollout_steps", o.steps}, {"epochs", o.epochs}, {"batch_size", o.batch_size}});
  declare_setting("gamma", o.gamma);
  declare_setting("gae_lambda", o.gae_lambda);
  declare_setting("rollout_steps", o.steps);
  declare_setting("epochs", o.epochs);
  const Dim rows = module_.dim("learn_batch", {.min = 1, .max = o.batch_size});
  const Shape seen{rows, task_.observation_size};

  entry("act", [&](Entry& e) { output_actions(e, policy(observations(e)).mode()); });
  entry("explore", [&](Entry& e) {
    const Distribution choice = policy(observations(e));
    const Tensor sample = choice.sample(e.input("key", u64, {}));
    output_actions(e, sample);
    e.output("sample", sample);
    e.output("log_prob", choice.log_prob(sample));
  });
  entry("value", [&](Entry& e) {
    e.output("value", squeeze(critic(e.input("observation", f32, seen)), 1));
    e.output("next_value", squeeze(critic(e.input("next_observation", f32, seen)), 1));
  });
  entry("learn", [&](Entry& e) {
    e.output("loss",
             learn({.observation = e.input("observation", f32, seen),
                    .sample = e.input("sample", action_type(task_), action_shape(task_, {rows})),
                    .log_prob = e.input("log_prob", f32, {rows}),
                    .advantage = e.input("advantage", f32, {rows}),
                    .returns = e.input("return", f32, {rows})}));
  });
}

} // namespace ingot::rl
