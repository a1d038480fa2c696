// Random orders that are the same on every platform, as those of the standard library are not.
// A checkpoint holds only a place in one, so a change here needs a new version of checkpoints.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace ingot::support {

/// SplitMix64.
inline std::uint64_t next_random(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Fills `order` with a permutation of its indices, by Fisher and Yates. Each stream of a seed has
/// its own. The remainder's bias is below rows / 2^64.
inline void permute(std::span<std::int64_t> order, std::uint64_t seed, std::uint64_t stream) {
  std::uint64_t state = next_random(seed) ^ stream;
  state = next_random(state);
  std::iota(order.begin(), order.end(), std::int64_t{0});
  for (std::size_t left = order.size(); left > 1; left--)
    std::swap(order[left - 1], order[next_random(state) % left]);
}

} // namespace ingot::support
