// Bounds on a pipeline, without which a small file could lengthen a text exponentially.
#pragma once

#include "runtime/text/failure.h"

namespace ingot::text {

inline constexpr std::size_t max_steps = 64;

inline void require_at_most(std::size_t most, std::size_t count, const char* things) {
  if (count > most)
    throw Failure(INGOT_UNSUPPORTED,
                  "more than " + std::to_string(most) + " " + things + " are not supported");
}

/// No character's decomposition is more than 11 times as long.
inline void require_modest_growth(std::size_t before, std::size_t after, const char* steps) {
  constexpr std::size_t factor = 32, slack = 4096;
  if (after > (factor * before) + slack)
    throw Failure(INGOT_UNSUPPORTED, std::string("the tokenizer's ") + steps +
                                         " make the text more than " + std::to_string(factor) +
                                         " times as long");
}

} // namespace ingot::text
