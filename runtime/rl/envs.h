// Copies of an environment that step together.
#pragma once

#include "runtime/rl/spaces.h"

#include <ingot/rl.h>

#include <cstddef>
#include <vector>

namespace ingot::rl {

class Envs {
public:
  Envs(const ingot_env_spec* environment, std::int64_t count, std::uint64_t seed);

  void reset_all(std::uint64_t seed);
  ingot_step_result step(const void* actions, std::int64_t numbers);

  std::int64_t count() const { return count_; }
  Spaces spaces() const;
  const float* observations() const { return observations_.data(); }
  void* state(std::int64_t index) { return states_.data() + index * state_blocks_; }

private:
  void check_actions(const void* actions, std::int64_t numbers) const;
  void reset(std::int64_t index);

  ingot_env_spec kind_;
  std::int64_t count_, state_blocks_;
  std::uint64_t random_ = 0;
  std::vector<std::max_align_t> states_;
  std::vector<std::int64_t> ages_;
  std::vector<float> observations_, next_observations_, rewards_;
  std::vector<std::uint8_t> terminated_, truncated_;
};

} // namespace ingot::rl
