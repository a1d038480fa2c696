// The sizes of observations and actions, and the checks on arrays of them.
#pragma once

#include "runtime/support/failure.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <span>

namespace ingot::rl {

using support::check;
using support::Failure;

/// No count of environments, floats or records may exceed this, so that no product of two
/// overflows.
constexpr std::int64_t largest_count = std::int64_t{1} << 30;

struct Spaces {
  std::int64_t observation_size = 0;
  std::int64_t action_size = 0; ///< in numbers, which all have four bytes
  bool continuous = false;
  std::int64_t choices = 0; ///< of a discrete action, if they are known
  double low = 0, high = 0; ///< of a continuous one, unless they are equal

  bool fits(const Spaces& other) const {
    return observation_size == other.observation_size && action_size == other.action_size &&
           continuous == other.continuous &&
           (choices == other.choices || !choices || !other.choices) &&
           ((low == other.low && high == other.high) || low == high || other.low == other.high);
  }
  std::string text() const {
    const std::string seen = "observations of size " + std::to_string(observation_size) + " and ";
    if (!continuous)
      return seen + (choices ? std::to_string(choices) + " " : "") + "discrete actions";
    char range[64] = "";
    if (low != high)
      (void)std::snprintf(range, sizeof range, " in [%g, %g]", low, high);
    return seen + "continuous actions of size " + std::to_string(action_size) + range;
  }
};

inline void require_within(const char* name, double value, double least, double most) {
  if (!(value >= least && value <= most))
    throw Failure(INGOT_INVALID_ARGUMENT, std::string(name) + " must be from " +
                                              std::to_string(std::llround(least)) + " to " +
                                              std::to_string(std::llround(most)));
}

inline void require_count(const char* what, std::int64_t count, std::int64_t rows,
                          std::int64_t width) {
  if (count != rows * width)
    throw Failure(INGOT_INVALID_ARGUMENT, std::string("the ") + what + "s have " +
                                              std::to_string(count) + " numbers, but must have " +
                                              std::to_string(rows) + " x " + std::to_string(width));
}

inline void require_finite(const char* what, const float* values, std::int64_t rows,
                           std::int64_t width) {
  const float* end = values + rows * width;
  if (const float* bad = std::find_if_not(values, end, [](float x) { return std::isfinite(x); });
      bad != end)
    throw Failure(INGOT_INVALID_ARGUMENT, std::string("the ") + what + " of environment " +
                                              std::to_string((bad - values) / width) +
                                              " is not finite");
}

} // namespace ingot::rl
