#include "tests/support/arrays.h"

#include <gmock/gmock.h>
#include <ingot/rl.hpp>

namespace ingot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// A recorded step is its action, reward, two flags and observation.
void follow(const std::string& name, const ingot_env_spec* environment) {
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/recorded.safetensors");
  const Array& steps = recorded.at(name + ":steps");
  runtime::Envs envs(environment);
  std::ranges::copy(recorded.at(name + ":start").bytes(),
                    static_cast<std::byte*>(ingot_envs_state(envs.handle(), 0)));
  for (std::int64_t t = 0; t < steps.shape()[0]; ++t) {
    const std::vector<double> theirs = elements(row(steps, t));
    const ingot_step_result ours =
        envs.step(make_array(environment->continuous ? f32 : i32, {1}, {theirs[0]}));
    ASSERT_NEAR(ours.rewards[0], theirs[1], 1e-5) << t;
    ASSERT_EQ(ours.terminated[0], theirs[2]) << t;
    ASSERT_EQ(ours.truncated[0], theirs[3]) << t;
    for (std::int64_t i = 0; i < ours.observation_size; ++i)
      ASSERT_NEAR(ours.next_observations[i], theirs[4 + i], 1e-5) << t;
    // The next episode has begun, and the last observation is not lost.
    ASSERT_EQ(envs.observations()[0] != ours.next_observations[0], t + 1 == steps.shape()[0]);
  }
}

TEST(Environments, FollowGymnasium) {
  follow("falling", ingot_cartpole());
  follow("leaving", ingot_cartpole());
  follow("swinging", ingot_pendulum());
}

TEST(Environments, StartWhereGymnasiumsDo) {
  const runtime::Envs carts(ingot_cartpole(), 1000), others(ingot_cartpole(), 1000, 1);
  EXPECT_NEAR(std::ranges::max(carts.observations()), 0.05, 1e-3);
  EXPECT_NEAR(std::ranges::min(carts.observations()), -0.05, 1e-3);
  EXPECT_NE(carts.observations()[0], others.observations()[0]);
  const runtime::Envs rods(ingot_pendulum(), 1000);
  double angle = 0, spin = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto* state = static_cast<const double*>(ingot_envs_state(rods.handle(), i));
    angle = std::max(angle, std::abs(state[0]));
    spin = std::max(spin, std::abs(state[1]));
  }
  EXPECT_NEAR(angle, 3.13, 0.012);
  EXPECT_NEAR(spin, 0.995, 0.005);
}

TEST(Environments, RefuseBadActionsBeforeAnyStep) {
  runtime::Envs carts(ingot_cartpole(), 2), rods(ingot_pendulum());
  const float before = carts.observations()[0];
  EXPECT_THAT([&] { carts.step(make_array(i32, {2}, {0, 2})); },
              ThrowsMessage<Error>(HasSubstr("action 2 is not among the 2")));
  EXPECT_THAT([&] { carts.step(Array(i32, {3})); },
              ThrowsMessage<Error>(HasSubstr("have 3 numbers, but must have 2 x 1")));
  EXPECT_THAT([&] { rods.step(make_array(f32, {1}, {NAN})); },
              ThrowsMessage<Error>(HasSubstr("not finite")));
  EXPECT_THAT([&] { runtime::Envs(ingot_cartpole(), 0); },
              ThrowsMessage<Error>(HasSubstr("must be from 1")));
  EXPECT_EQ(carts.observations()[0], before);
}

} // namespace
} // namespace ingot::testing
