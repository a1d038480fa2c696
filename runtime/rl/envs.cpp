#include "runtime/rl/envs.h"

#include "runtime/rl/random.h"
#include "runtime/support/boundary.h"

namespace ingot::rl {
namespace {

ingot_env_spec checked(const ingot_env_spec* theirs, std::int64_t count) {
  const auto kind = support::read_options("ingot_env_spec", theirs);
  if (!kind.reset || !kind.step)
    throw Failure(INGOT_INVALID_ARGUMENT, "an environment needs the functions reset and step");
  require_within("the number of environments", count, 1, largest_count);
  require_within("observation_size", kind.observation_size, 1, largest_count);
  require_within("actions", kind.actions, 1, largest_count);
  require_within("max_episode_steps", kind.max_episode_steps, 0, largest_count);
  require_within("state_bytes", kind.state_bytes, 0, largest_count);
  return kind;
}

/// Gives the function's flags. It may be C++, and throw.
std::int32_t call_user(std::int64_t index, const char* name, auto function, auto... arguments) {
  std::string reason;
  try {
    const std::int32_t flags = function(arguments...);
    if ((flags & ~(INGOT_TERMINATED | INGOT_TRUNCATED)) == 0)
      return flags;
  } catch (const std::exception& error) {
    reason = std::string(": ") + error.what();
  } catch (...) {
    reason = " with an exception";
  }
  throw Failure(INGOT_CHECK_FAILED, std::string(name) + " of environment " + std::to_string(index) +
                                        " has failed" + reason);
}

} // namespace

Envs::Envs(const ingot_env_spec* environment, std::int64_t count, std::uint64_t seed)
    : kind_(checked(environment, count)), count_(count),
      state_blocks_(kind_.state_bytes / sizeof(std::max_align_t) + 1),
      states_(count * state_blocks_), ages_(count), observations_(count * kind_.observation_size),
      next_observations_(observations_.size()), rewards_(count), terminated_(count),
      truncated_(count) {
  reset_all(seed);
}

void Envs::reset_all(std::uint64_t seed) {
  random_ = next_random(seed);
  std::ranges::fill(std::as_writable_bytes(std::span(states_)), std::byte{});
  for (std::int64_t i = 0; i < count_; i++)
    reset(i);
}

Spaces Envs::spaces() const {
  if (kind_.continuous)
    return {kind_.observation_size, kind_.actions, true, 0, kind_.action_low, kind_.action_high};
  return {kind_.observation_size, 1, false, kind_.actions};
}

void Envs::reset(std::int64_t index) {
  ages_[index] = 0;
  call_user(index, "reset", kind_.reset, state(index), next_random(random_),
            &observations_[index * kind_.observation_size], kind_.user_data);
}

void Envs::check_actions(const void* actions, std::int64_t numbers) const {
  require_count("action", numbers, count_, spaces().action_size);
  if (kind_.continuous)
    return require_finite("action", static_cast<const float*>(actions), count_, kind_.actions);
  for (const std::int32_t action : std::span(static_cast<const std::int32_t*>(actions), count_))
    if (action < 0 || action >= kind_.actions)
      throw Failure(INGOT_OUT_OF_RANGE, "action " + std::to_string(action) + " is not among the " +
                                            std::to_string(kind_.actions) + " of the environment");
}

ingot_step_result Envs::step(const void* actions, std::int64_t numbers) {
  check_actions(actions, numbers);
  const std::int64_t width = kind_.observation_size;
  for (std::int64_t i = 0; i < count_; i++) {
    float* next = &next_observations_[i * width];
    const void* action = static_cast<const char*>(actions) + i * spaces().action_size * 4;
    rewards_[i] = 0;
    const std::int32_t flags =
        call_user(i, "step", kind_.step, state(i), action, next, &rewards_[i], kind_.user_data);
    terminated_[i] = (flags & INGOT_TERMINATED) != 0;
    truncated_[i] = ++ages_[i] == kind_.max_episode_steps || (flags & INGOT_TRUNCATED) != 0;
    if (terminated_[i] || truncated_[i])
      reset(i);
    else
      std::copy_n(next, width, &observations_[i * width]);
  }
  return {sizeof(ingot_step_result), count_,          width,
          next_observations_.data(), rewards_.data(), terminated_.data(),
          truncated_.data()};
}

} // namespace ingot::rl
