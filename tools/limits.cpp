#include "tools/limits.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>
#include <span>
#include <thread>
#include <vector>

namespace ingot::tools {
namespace {

constexpr std::int64_t rounds = 1 << 21;
constexpr std::size_t memory_bytes = std::size_t{256} << 20;
constexpr int attempts = 3;

/// Gives the work that it has done, and leaves a value in `sink` so that it has to do it.
using Probe = double (*)(std::span<const float> memory, volatile float& sink);

using Vector4 = float __attribute__((vector_size(16)));

/// There are enough independent sums to hide the latency of every unit.
template <typename Vector, std::size_t Sums>
[[gnu::always_inline]] inline double multiply(volatile float& sink) {
  std::array<Vector, Sums> sums{};
  for (Vector& sum : sums)
    sum += sink;
  for (std::int64_t round = 0; round < rounds; round++) {
#pragma GCC unroll 24
    for (Vector& sum : sums)
      sum = (sum * 0.5F) + 1;
  }
  for (const Vector& sum : sums)
    for (std::size_t lane = 0; lane < sizeof(Vector) / sizeof(float); lane++)
      sink = sink + sum[lane];
  return 2.0 * rounds * sizeof sums / sizeof(float);
}

#ifdef __x86_64__
using Vector8 = float __attribute__((vector_size(32)));
using Vector16 = float __attribute__((vector_size(64)));

[[gnu::target("avx512f")]] double multiply_avx512(std::span<const float>, volatile float& sink) {
  return multiply<Vector16, 12>(sink);
}
[[gnu::target("avx2,fma")]] double multiply_avx2(std::span<const float>, volatile float& sink) {
  return multiply<Vector8, 12>(sink);
}
#endif

Probe fastest_multiplication() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f"))
    return multiply_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return multiply_avx2;
  return [](std::span<const float>, volatile float& sink) { return multiply<Vector4, 12>(sink); };
#else
  return [](std::span<const float>, volatile float& sink) { return multiply<Vector4, 24>(sink); };
#endif
}

/// One load brings in a cache line. Several streams keep more lines on their way than one would.
double read(std::span<const float> memory, volatile float& sink) {
  constexpr std::size_t streams = 8, line = 16;
  // With an odd number of lines, the streams use different sets of the caches.
  const std::size_t length = ((memory.size() / streams / line - 1) | 1) * line;
  std::array<float, streams> sums{};
  for (std::size_t i = 0; i < length; i += line)
    for (std::size_t stream = 0; stream < streams; stream++)
      sums[stream] += memory[(stream * length) + i];
  for (const float sum : sums)
    sink = sink + sum;
  return static_cast<double>(streams * length * sizeof(float));
}

/// In billions a second, with a share of `memory` for each thread.
double best_rate(Probe probe, std::span<const float> memory, std::size_t threads) {
  using Clock = std::chrono::steady_clock;
  double best = 0;
  for (int attempt = 0; attempt < attempts; attempt++) {
    const std::size_t share = memory.size() / threads;
    std::vector<double> work(threads);
    const Clock::time_point start = Clock::now();
    {
      auto run = [&](std::size_t thread) {
        volatile float sink = 1;
        work[thread] = probe(memory.subspan(thread * share, share), sink);
      };
      std::vector<std::jthread> workers;
      for (std::size_t thread = 1; thread < threads; thread++)
        workers.emplace_back(run, thread);
      run(0);
    }
    const std::chrono::duration<double, std::nano> elapsed = Clock::now() - start;
    best = std::max(best, std::reduce(work.begin(), work.end()) / elapsed.count());
  }
  return best;
}

} // namespace

Limits measure_limits(std::int32_t threads) {
  const std::vector<float> memory(memory_bytes / sizeof(float), 1);
  return {best_rate(fastest_multiplication(), {}, threads), best_rate(read, memory, threads)};
}

} // namespace ingot::tools
