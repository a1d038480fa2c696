// Two tasks from their equations of motion, with the constants of Gymnasium's versions.
#include "runtime/rl/random.h"

#include <ingot/rl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace {

using std::numbers::pi;

double within(double bound, std::uint64_t& random) {
  return bound * (2 * ingot::rl::next_uniform(random) - 1);
}

/// From Barto, Sutton and Anderson (1983), without friction.
struct CartPole {
  using Action = std::int32_t;
  double x, velocity, angle, spin;

  static CartPole start(std::uint64_t random) {
    return {within(0.05, random), within(0.05, random), within(0.05, random), within(0.05, random)};
  }
  void observe(float* out) const { std::ranges::copy(std::array{x, velocity, angle, spin}, out); }

  std::int32_t advance(Action push, float& reward) {
    constexpr double gravity = 9.8, pole = 0.1, both = 1.1, half_length = 0.5, dt = 0.02;
    const double sine = std::sin(angle), cosine = std::cos(angle);
    const double shove = ((push == 1 ? 10 : -10) + pole * half_length * spin * spin * sine) / both;
    const double turning = (gravity * sine - cosine * shove) /
                           (half_length * (4.0 / 3 - pole * cosine * cosine / both));
    *this = {x + dt * velocity,
             velocity + dt * (shove - pole * half_length * turning * cosine / both),
             angle + dt * spin, spin + dt * turning};
    reward = 1;
    return std::abs(x) > 2.4 || std::abs(angle) > 12 * pi / 180 ? INGOT_TERMINATED : 0;
  }
};

/// A rod of unit mass and length, which stands upright at the angle 0.
struct Pendulum {
  using Action = float;
  double angle, spin;

  static Pendulum start(std::uint64_t random) { return {within(pi, random), within(1, random)}; }
  void observe(float* out) const {
    std::ranges::copy(std::array{std::cos(angle), std::sin(angle), spin}, out);
  }

  std::int32_t advance(Action wanted, float& reward) {
    constexpr double gravity = 10, dt = 0.05;
    const double torque = std::clamp<double>(wanted, -2, 2), tilt = std::remainder(angle, 2 * pi);
    reward = static_cast<float>(-(tilt * tilt + 0.1 * spin * spin + 0.001 * torque * torque));
    spin = std::clamp(spin + dt * (1.5 * gravity * std::sin(angle) + 3 * torque), -8.0, 8.0);
    angle += dt * spin;
    return 0;
  }
};

template <typename Task>
constexpr ingot_env_spec describe(std::int64_t observation_size, std::int64_t actions,
                                  std::int64_t max_episode_steps, double most_action = 0) {
  auto reset = [](void* state, std::uint64_t seed, float* observation, void*) {
    (*static_cast<Task*>(state) = Task::start(seed)).observe(observation);
    return 0;
  };
  auto step = [](void* state, const void* action, float* observation, float* reward, void*) {
    Task& task = *static_cast<Task*>(state);
    const std::int32_t flags =
        task.advance(*static_cast<const typename Task::Action*>(action), *reward);
    task.observe(observation);
    return flags;
  };
  return {.struct_size = sizeof(ingot_env_spec),
          .continuous = std::is_floating_point_v<typename Task::Action>,
          .observation_size = observation_size,
          .actions = actions,
          .max_episode_steps = max_episode_steps,
          .state_bytes = sizeof(Task),
          .reset = reset,
          .step = step,
          .action_low = -most_action,
          .action_high = most_action};
}

constexpr ingot_env_spec cartpole = describe<CartPole>(4, 2, 500);
constexpr ingot_env_spec pendulum = describe<Pendulum>(3, 1, 200, 2);

} // namespace

const ingot_env_spec* ingot_cartpole() { return &cartpole; }
const ingot_env_spec* ingot_pendulum() { return &pendulum; }
