// Building agents: mistakes, and networks of the user's own.
#include "tests/frontend/support.h"

#include <ingot/agents.h>
#include <ingot/compiler.h>
#include <ingot/rl.hpp>

#include <cmath>

namespace ingot::test {
namespace {

TEST(AgentMistakes, NameTheCallersLine) {
  const rl::Network net = rl::mlp({4});
  const rl::Network narrow = [](const Scope& s, std::int64_t in, std::int64_t) {
    return nn::Linear(s, in, 1);
  };
  Module a("a"), b("b"), c("c"), d("d");
  EXPECT_MISTAKE(rl::add_sac(a, {4, 2}, net, net), "rl::add_sac: needs continuous actions");
  EXPECT_MISTAKE(rl::add_ppo(b, {4, 0}, net, net), "rl::add_ppo: actions must be above 0, not 0");
  EXPECT_MISTAKE(rl::add_dqn(c, {4, 2}, net, {.gamma = 2}),
                 "rl::add_dqn: gamma must be in [0, 1], not 2");
  EXPECT_MISTAKE(rl::add_dqn(d, {4, 2}, narrow),
                 "rl::add_dqn: q: the network has to give [envs, 2], not f32[envs, 1]");
}

TEST(AgentNetworks, ShareATrunkThatIsTrainedToo) {
  for (const bool is_on_policy : {true, false}) {
    Module m("shared");
    const nn::Linear trunk(m / "trunk", 3, 3);
    const rl::Network actor = [&](const Scope& s, std::int64_t in, std::int64_t out) {
      return nn::Sequential{trunk, nn::Linear(s, in, out)};
    };
    if (is_on_policy)
      rl::add_a2c(m, {3, 1, true, -2, 2}, actor, actor, {.max_grad_norm = INFINITY});
    else
      rl::add_ddpg(m, {3, 1, true, -2, 2}, actor, rl::mlp({}), {.replay = {.learning_starts = 0}});
    const runtime::Weights weights = compile(m).load();
    const float before = weights.get("trunk.bias").values<float>()[0];
    runtime::Envs envs(ingot_pendulum());
    runtime::Agent(weights).train(envs, 5);
    EXPECT_NE(weights.get("trunk.bias").values<float>()[0], before);
  }
}

TEST(AgentMistakes, AnotherModelIsNoAgent) {
  Module m("other");
  m.entry("main", [](Entry& e) { e.output("y", e.input("x", f32, {1})); });
  EXPECT_EQ(error_of([&] { runtime::Agent(compile(m).load()); }),
            "the model is not an agent: it has no entry point 'act' with an 'observation'");
}

} // namespace
} // namespace ingot::test
