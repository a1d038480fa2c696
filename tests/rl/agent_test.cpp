// The runtime's agents: saving, groups, and what they refuse.
#include "tests/runtime/support.h"

#include <gmock/gmock.h>
#include <ingot/rl.hpp>

namespace ingot::runtime::test {
namespace {

std::filesystem::path folder_of(const std::string& kind) {
  return INGOT_AGENTS "/rl_" + kind + ".ingot";
}

Weights new_weights(const std::string& kind) {
  Weights weights(Model::open(folder_of(kind)));
  weights.load(folder_of(kind) / "weights.safetensors");
  return weights;
}

Agent new_agent(const std::string& kind, std::uint64_t seed = 0, std::int64_t envs = 2) {
  return Agent(new_weights(kind), {.envs = envs, .seed = seed});
}

class Saved : public ::testing::TestWithParam<const char*> {
protected:
  /// All of an agent's state.
  std::string bytes_of(const Agent& agent) const {
    agent.save(folder / "bytes");
    return read_file(folder / "bytes");
  }

  TemporaryFolder folder;
};

TEST_P(Saved, AnAgentGoesOnAsItWouldHave) {
  Agent unbroken = new_agent(GetParam()), first = new_agent(GetParam());
  Envs envs(ingot_cartpole(), 2), twins(ingot_cartpole(), 2);
  unbroken.train(twins, 602);

  // It stops inside an episode, a rollout and even a step. Acting disturbs nothing.
  first.train(envs, 200);
  const Array actions = first.explore(envs.observations());
  first.evaluate(ingot_cartpole(), 2);
  first.save(folder / "mon agent é");
  Agent second = new_agent(GetParam(), 99);
  second.load(folder / "mon agent é");
  second.observe(envs.step(actions));
  second.train(envs, 400);
  EXPECT_TRUE(bytes_of(second) == bytes_of(unbroken));
  EXPECT_FALSE(bytes_of(second) == bytes_of(first));

  const std::map<std::string, int> updates{
      {"replay", 145 * 3}, {"rollouts", 14 * 2 * 3}, {"sequences", 43}};
  EXPECT_EQ(second.report().updates, updates.at(GetParam()));
  EXPECT_EQ(second.report().steps, 602);
  new_weights(GetParam()).load(folder / "mon agent é");
}

TEST_P(Saved, BadInputLeavesAnAgentUnchanged) {
  Agent agent = new_agent(GetParam());
  Envs envs(ingot_cartpole(), 2), pendulums(ingot_pendulum(), 2);
  agent.train(envs, 100);
  const ingot_step_result good = envs.step(agent.explore(envs.observations()));
  const std::string before = bytes_of(agent);

  const std::vector<float> too_few(7), spoilt{0, 0, 0, 0, 0, NAN, 0, 0}, rewards{INFINITY, 0};
  EXPECT_ERROR(agent.explore(too_few), "the observations have 7 numbers, but must have 2 x 4");
  EXPECT_ERROR(agent.act(too_few), "must have 2 x 4");
  EXPECT_ERROR(agent.explore(spoilt), "the observation of environment 1 is not finite");
  EXPECT_ERROR(agent.act(spoilt), "not finite");
  ingot_step_result bad = good;
  bad.observation_size = 3;
  EXPECT_ERROR(agent.observe(bad), "the step has 2 x 3 observations, but must have 2 x 4");
  (bad = good).next_observations = spoilt.data();
  EXPECT_ERROR(agent.observe(bad), "the next observation of environment 1 is not finite");
  (bad = good).rewards = rewards.data();
  EXPECT_ERROR(agent.observe(bad), "the reward of environment 0 is not finite");
  (bad = good).truncated = nullptr;
  EXPECT_ERROR(agent.observe(bad), "null");
  EXPECT_ERROR(agent.train(pendulums, 1), "not 2 with observations of size 3 and continuous");

  new_agent(GetParam(), 0, 3).save(folder / "three");
  folder.write("cut", before.substr(0, before.size() - 1));
  EXPECT_ERROR(agent.load(folder / "three"), "that agent had 3 environments");
  EXPECT_ERROR(agent.load(folder / "cut"), "cut");
  EXPECT_ERROR(agent.load(folder_of(GetParam()) / "weights.safetensors"), "is not a saved agent");
  EXPECT_TRUE(bytes_of(agent) == before);

  agent.observe(good);
  EXPECT_ERROR(agent.observe(good), "explore first");
  EXPECT_ERROR(new_agent(GetParam(), 0, 5), "envs");
}

TEST_P(Saved, EpisodesDoNotRunOnIntoNewEnvironments) {
  Agent told = new_agent(GetParam()), untold = new_agent(GetParam());
  for (Agent* agent : {&told, &untold}) {
    Envs envs(ingot_cartpole(), 2);
    agent->train(envs, 10);
    envs.reset(5);
    if (agent == &told)
      agent->truncate();
    while (agent->report().episodes == 0)
      agent->train(envs, 1);
    const ingot_agent_progress progress = agent->report();
    EXPECT_EQ(progress.returns / progress.episodes, (progress.steps - 10) / 2);
  }
  EXPECT_TRUE(bytes_of(told) == bytes_of(untold));
}

INSTANTIATE_TEST_SUITE_P(Each, Saved, ::testing::Values("replay", "rollouts", "sequences"),
                         [](const auto& info) { return info.param; });

TEST(Groups, MembersLearnAsTheyWouldAlone) {
  const std::vector members{new_agent("replay", 1, 1), new_agent("sequences", 2, 2)};
  Agent group(members), alone = new_agent("sequences", 2, 2);
  Envs envs(ingot_cartpole(), 3);
  for (int step = 0; step < 50; ++step) {
    const Array& actions = group.explore(envs.observations());
    ASSERT_TRUE(
        std::ranges::equal(actions.values<std::int32_t>().subspan(1),
                           alone.explore(envs.observations().subspan(4)).values<std::int32_t>()));
    const ingot_step_result all = envs.step(actions);
    group.observe(all);
    alone.observe({sizeof all, 2, 4, all.next_observations + 4, all.rewards + 1, all.terminated + 1,
                   all.truncated + 1});
  }
  EXPECT_EQ(members[1].report().loss, alone.report().loss);
  EXPECT_EQ(group.report().steps, 150);

  const TemporaryFolder folder;
  group.save(folder / "group");
  Agent again({new_agent("replay", 0, 1), new_agent("sequences", 0, 2)});
  again.load(folder / "group");
  EXPECT_EQ(again.report().loss, group.report().loss);
  EXPECT_ERROR(Agent({alone, alone}), "two members share their weights");
}

TEST(Agents, TakeTheirSettingsFromTheFile) {
  const TemporaryFolder folder;
  Weights weights = new_weights("replay");
  weights.set("agent.gradient_steps", Array({}, std::vector{5.0}));
  Agent(weights).save(folder / "agent");
  Agent loaded = new_agent("replay", 0, 1);
  loaded.load(folder / "agent");
  Envs envs(ingot_cartpole());
  loaded.train(envs, 30);
  EXPECT_EQ(loaded.report().updates, 5 * 5);
}

TEST(Agents, RefuseEnvironmentsThatDoNotFitOrFail) {
  ingot_env_spec spec = *ingot_cartpole();
  auto train = [&] {
    Envs envs(&spec, 2);
    new_agent("replay").train(envs, 1);
  };
  spec.step = [](void*, const void*, float*, float*, void*) -> std::int32_t {
    return INGOT_ENV_FAILED;
  };
  EXPECT_ERROR(train(), "step of environment 0 has failed");
  spec.step = [](void*, const void*, float*, float*, void*) -> std::int32_t {
    throw std::runtime_error("no fuel");
  };
  EXPECT_ERROR(train(), "step of environment 0 has failed: no fuel");
  spec.actions = 5;
  EXPECT_ERROR(train(), "and 2 discrete actions, not 2 with observations of size 4 and 5 discrete");
}

TEST(Agents, ReportDivergence) {
  Weights weights = new_weights("replay");
  weights.set("optimizer.lr", Array({}, std::vector{1e30F}));
  Envs envs(ingot_cartpole());
  EXPECT_ERROR(Agent(weights).train(envs, 1000), "learning has diverged");
  weights.set("agent.capacity", Array({}, std::vector{-1.0}));
  EXPECT_ERROR(Agent{weights}, "agent.capacity must be from 1");
}

} // namespace
} // namespace ingot::runtime::test
