// Each agent solves its task. It trains until a short evaluation looks good, and is then judged on
// 100 other episodes. With INGOT_TEST_ALL_SEEDS=1, four of five seeds have to pass, and not just 0.
#include "tests/support/backends.h"

#include <ingot/agents.h>
#include <ingot/rl.hpp>

#include <iostream>

namespace ingot::testing {
namespace {

using namespace rl;

/// Steps go left or right, and only reaching the far end is rewarded.
constexpr std::int32_t length = 40;
const ingot_env_spec corridor{.struct_size = sizeof(ingot_env_spec),
                              .observation_size = 1,
                              .actions = 2,
                              .max_episode_steps = 2 * length,
                              .state_bytes = sizeof(std::int32_t),
                              .reset =
                                  [](void* state, std::uint64_t, float* observation, void*) {
                                    *static_cast<std::int32_t*>(state) = 0;
                                    *observation = -1;
                                    return 0;
                                  },
                              .step = [](void* state, const void* action, float* observation,
                                         float* reward, void*) -> std::int32_t {
                                std::int32_t& place = *static_cast<std::int32_t*>(state);
                                place = std::max(
                                    0, place + 2 * *static_cast<const std::int32_t*>(action) - 1);
                                *observation = 2.0F * place / length - 1;
                                *reward = place == length;
                                return place == length ? INGOT_TERMINATED : 0;
                              }};

struct Goal {
  const ingot_env_spec* environment;
  double good, enough; ///< mean returns: to stop training, and to pass
};
const Goal balance{ingot_cartpole(), 500, 475}, swing{ingot_pendulum(), -165, -200},
    escape{&corridor, 1, 0.99};
const Task cartpole{4, 2}, pendulum{3, 1, true, -2, 2}, walk{1, 2};
const Network relu_net = mlp({64, 64}), tanh_net = mlp({64, 64}, nn::tanh),
              small = mlp({32}, nn::tanh);

struct Case {
  Goal goal;
  std::int64_t envs, interval, most_steps;
  std::function<void(Module&)> build;
};

DQNOptions value_options(std::int64_t atoms) {
  return {.lr = 1e-3,
          .replay = {.batch_size = 64, .train_freq = 2},
          .target_update_interval = 128,
          .atoms = atoms,
          .v_min = 0,
          .v_max = 100};
}

void add_rainbow(Module& m) {
  DQNOptions options = value_options(51);
  options.double_q = options.dueling = options.noisy = true;
  options.replay.n_steps = 3;
  options.replay.priority_alpha = 0.5;
  add_dqn(m, cartpole, relu_net, options);
}

const ReplayOptions replay{.batch_size = 128};

#define BUILD(...) [](Module& m) { __VA_ARGS__; }

const std::map<std::string, Case> cases{
    {"dqn", {balance, 1, 1000, 300'000, BUILD(add_dqn(m, cartpole, relu_net, value_options(1)))}},
    {"c51", {balance, 1, 1000, 300'000, BUILD(add_dqn(m, cartpole, relu_net, value_options(51)))}},
    {"rainbow", {balance, 1, 1000, 300'000, add_rainbow}},
    {"a2c", {balance, 8, 5000, 1'000'000, BUILD(add_a2c(m, cartpole, tanh_net, tanh_net))}},
    {"ppo", {balance, 1, 4096, 300'000, BUILD(add_ppo(m, cartpole, tanh_net, tanh_net))}},
    {"ppo_continuous",
     {swing, 4, 8192, 1'000'000,
      BUILD(add_ppo(m, pendulum, tanh_net, tanh_net,
                    {.lr = 1e-3, .gamma = 0.9, .rollout_steps = 1024}))}},
    {"ddpg",
     {swing, 1, 1000, 60'000,
      BUILD(add_ddpg(m, pendulum, relu_net, relu_net, {.replay = replay}))}},
    {"td3",
     {swing, 1, 1000, 60'000, BUILD(add_td3(m, pendulum, relu_net, relu_net, {.replay = replay}))}},
    {"sac",
     {swing, 1, 1000, 60'000,
      BUILD(add_sac(m, pendulum, relu_net, relu_net, {.lr = 1e-3, .replay = replay}))}},
    {"feudal", {escape, 8, 10'000, 2'000'000, BUILD(add_feudal(m, walk, small, small, small))}},
    {"distillation",
     {escape, 8, 10'000, 2'000'000,
      BUILD(add_ppo(m, walk, small, small, {.rollout_steps = 128, .epochs = 4});
            add_distillation(m, walk, relu_net))}},
};

bool solves(const Case& c, std::uint64_t seed) {
  Module m("agent");
  c.build(m);
  runtime::Agent agent(compile(m, {.seed = seed}).load(), {.envs = c.envs, .seed = seed});
  runtime::Envs envs(c.goal.environment, c.envs, seed);
  auto looks_good = [&] {
    // An agent that walks the right way by luck has not solved the corridor.
    const bool has_scored = agent.report().returns / agent.report().episodes > 0.25;
    return (c.goal.environment != &corridor || has_scored) &&
           agent.evaluate(c.goal.environment, 30, 1000 + agent.report().steps) >= c.goal.good;
  };
  do
    agent.train(envs, c.interval);
  while (agent.report().steps < c.most_steps && !looks_good());
  const double mean = agent.evaluate(c.goal.environment, 100, 100 + seed);
  std::cout << "seed " << seed << ": " << mean << " after " << agent.report().steps << " steps\n";
  return agent.report().steps < c.most_steps && mean >= c.goal.enough;
}

using Agents = ::testing::TestWithParam<std::string>;

TEST_P(Agents, Learn) {
  const int seeds = std::getenv("INGOT_TEST_ALL_SEEDS") ? 5 : 1;
  int solved = 0;
  for (int seed = 0; seed < seeds; ++seed)
    solved += solves(cases.at(GetParam()), seed);
  EXPECT_GE(solved, std::min(seeds, 4));
}

INSTANTIATE_TEST_SUITE_P(Each, Agents, ::testing::ValuesIn(names_of(cases)),
                         [](const auto& info) { return info.param; });

TEST(Corridor, DefeatsRandomPlay) {
  runtime::Envs envs(&corridor, 100);
  Random random(0);
  double total = 0;
  for (int step = 0; step < 100 * 2 * length; ++step) {
    const ingot_step_result result = envs.step(random_array(random, i32, {100}, 0, 1));
    total = std::reduce(result.rewards, result.rewards + 100, total);
  }
  EXPECT_LT(total / 10'000, 0.001);
}

} // namespace
} // namespace ingot::testing
