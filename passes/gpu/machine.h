// What the GPU's passes and schedules know about the device.
#pragma once

#include <cstdint>

namespace ingot::gpu {

enum class Api : int64_t { opencl, cuda };

/// Plain numbers, since it is passed to another process as bytes.
struct Machine {
  Api api;
  /// That share one row: few enough for each to have 128 registers. Other blocks have up to 256.
  int64_t max_threads;
  int64_t shared_bytes;
  /// The threads that keep a large device busy.
  int64_t wanted_threads = 1 << 17;
  /// A sum is cut into pieces, which takes a second launch, only if each thread of each piece still
  /// gets this many terms.
  int64_t least_terms = 64;
  /// Indices that may reach this are computed in 64 bits.
  int64_t narrow_limit = (int64_t{1} << 31) - (1 << 20);
  /// A product goes to the library if it can have this many multiplications, and this extent along
  /// each of m, n and k. 0 stands for no library.
  int64_t library_work = 0;
  int64_t library_extent = 16;
  int64_t allows_tf32 = 0;
};

/// What OpenCL's GPUs have at least, in practice.
inline constexpr Machine opencl{.api = Api::opencl, .max_threads = 256, .shared_bytes = 32 << 10};
inline constexpr Machine cuda{
    .api = Api::cuda, .max_threads = 512, .shared_bytes = 48 << 10, .library_work = 1 << 22};

} // namespace ingot::gpu
