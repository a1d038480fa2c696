// The most that this machine can do, measured.
#pragma once

#include <cstdint>

namespace ingot::tools {

struct Limits {
  double gflops; ///< of f32 multiply-adds in registers, with the widest vectors that it has
  double memory_gb_per_s; ///< of reading more than its caches hold
};

/// Takes a few tenths of a second.
Limits measure_limits(std::int32_t threads);

} // namespace ingot::tools
