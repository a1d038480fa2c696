// Each algorithm's losses and four updates on a fixed batch, against data/record.py's in PyTorch.
#include "tests/support/backends.h"

#include <ingot/agents.h>

namespace ingot::testing {
namespace {

using namespace rl;

const Network net = mlp({8}, nn::tanh);
const Task discrete{.observation_size = 3, .actions = 2};
const Task continuous{
    .observation_size = 3, .actions = 2, .continuous = true, .low = -1, .high = 3};
const ReplayOptions six{.batch_size = 6};
constexpr double lr = 0.01, tau = 0.25;

void dqn(Module& m, bool double_dueling, bool noisy, std::int64_t atoms) {
  add_dqn(m, {.observation_size = 3, .actions = 3}, net,
          {.lr = lr,
           .replay = six,
           .target_update_interval = 2,
           .max_grad_norm = 0.7,
           .double_q = double_dueling,
           .dueling = double_dueling,
           .noisy = noisy,
           .atoms = atoms,
           .v_min = -2,
           .v_max = 2});
}

#define CASE(name, ...) {#name, [](Module& m) { __VA_ARGS__; }}

const std::map<std::string, std::function<void(Module&)>> cases{
    CASE(dqn, dqn(m, false, false, 1)),
    CASE(double_dueling, dqn(m, true, false, 1)),
    CASE(c51, dqn(m, false, false, 5)),
    CASE(rainbow, dqn(m, true, true, 5)),
    CASE(a2c, add_a2c(m, discrete, net, net, {.lr = lr, .ent_coef = 0.1})),
    CASE(a2c_continuous, add_a2c(m, continuous, net, net, {.lr = lr, .ent_coef = 0.1})),
    CASE(ppo, add_ppo(m, discrete, net, net, {.lr = lr, .ent_coef = 0.1})),
    CASE(ppo_continuous, add_ppo(m, continuous, net, net, {.lr = lr, .ent_coef = 0.1})),
    CASE(ddpg, add_ddpg(m, continuous, net, net, {.lr = lr, .tau = tau, .replay = six})),
    CASE(td3, add_td3(m, continuous, net, net,
                      {.lr = lr, .tau = tau, .replay = six, .target_policy_noise = 0.6})),
    CASE(sac, add_sac(m, continuous, net, net, {.lr = lr, .tau = tau, .replay = six})),
    CASE(distillation,
         add_distillation(m, discrete, net, {.weight = 0.01, .lr = lr, .features = 4})),
    CASE(feudal, add_feudal(m, discrete, net, net, net,
                            {.lr = lr,
                             .rollout_steps = 7,
                             .latent_size = 2,
                             .manager_size = 4,
                             .horizon = 3,
                             .ent_coef = 0.1})),
};

Arrays under(const std::string& prefix) {
  static const Arrays recorded = load_arrays(INGOT_TEST_DATA "/recorded.safetensors");
  Arrays found;
  for (const auto& [name, value] : recorded)
    if (name.starts_with(prefix))
      found[name.substr(prefix.size())] = value;
  EXPECT_FALSE(found.empty()) << prefix;
  return found;
}

void expect_near(const Array& actual, const Array& expected, const std::string& name) {
  ASSERT_EQ(actual.shape(), expected.shape()) << name;
  for (std::int64_t i = 0; i < actual.size(); ++i)
    ASSERT_NEAR(element(actual, i), element(expected, i), 1e-5) << name;
}

using Updates = ::testing::TestWithParam<std::string>;

TEST_P(Updates, FollowPyTorch) {
  const std::string& name = GetParam();
  Module m("agent");
  cases.at(name)(m);
  runtime::Weights weights = compile(m).load();
  const Arrays before = under(name + ":before:");
  for (const Variable& parameter : m.parameters())
    ASSERT_TRUE(before.contains(parameter.name())) << parameter.name();
  for (const auto& [variable, value] : before)
    weights.set(variable, value);

  runtime::Context context(weights);
  const char* entry = name == "distillation" ? "bonus" : "learn";
  const auto& inputs = weights.model().entries()[weights.model().find_entry(entry)].inputs;
  Arrays batch = under(name + ":input:");
  for (int step = 0; step < 4; ++step) {
    if (inputs.back().name == "key")
      batch["key"] = make_array(u64, {}, {1.0 * step});
    const Arrays outputs = context.call(entry, batch);
    for (const auto& [output, value] : under(name + ":" + std::to_string(step) + ":"))
      expect_near(outputs.at(output), value, output + " " + std::to_string(step));
  }
  for (const auto& [variable, value] : under(name + ":after:"))
    expect_near(weights.get(variable), value, variable);
}

INSTANTIATE_TEST_SUITE_P(Each, Updates, ::testing::ValuesIn(names_of(cases)),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace ingot::testing
