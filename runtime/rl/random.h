#pragma once

#include "runtime/support/shuffle.h"

namespace ingot::rl {

using support::next_random;

/// In [0, 1).
inline double next_uniform(std::uint64_t& state) {
  return static_cast<double>(next_random(state) >> 11) * 0x1p-53;
}

} // namespace ingot::rl
