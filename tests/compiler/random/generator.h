// Seeded random graphs, with named sizes, shared subexpressions, control flow, state and gradients.
#pragma once

#include "tests/support/backends.h"

namespace ingot::testing {

/// All that decides a graph. Each step draws from a seed of its own and ranks its operands by a
/// hash, so removing one step leaves the others much as they were.
struct Recipe {
  explicit Recipe(std::uint64_t seed);

  std::uint64_t seed;
  DType dtype;
  std::vector<std::uint64_t> steps;
  bool with_gradients;
  /// Extents in place of the named sizes n and m.
  std::optional<std::pair<std::int64_t, std::int64_t>> fixed;
};

struct RandomGraph {
  explicit RandomGraph(const Recipe& recipe);

  /// Inputs for these values of the named sizes.
  Arrays inputs(Random& random, std::int64_t n, std::int64_t m) const;

  static constexpr std::int64_t max_size = 21;

  /// Its entry point "main" writes the variable "state".
  Module module;
  /// The same, but "main" also gives "margin": how near any value comes to a kink or a jump.
  Module probe;

  struct Input {
    std::string name;
    DType dtype;
    Shape shape;
    double low, high;
  };

private:
  std::vector<Input> inputs_;
};

} // namespace ingot::testing
