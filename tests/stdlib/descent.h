// Gradient descent against PyTorch's, which data/record_descent.py records.
#pragma once

#include "tests/support/backends.h"

namespace ingot::testing {

/// What a case is built from.
class Descent {
public:
  using Build = std::function<Tensor(Descent&)>;
  using Cases = std::map<std::string, Build>;

  /// Takes as many steps as PyTorch did, and compares each one's output and the last variables.
  static void expect_to_follow_pytorch(const std::string& name, const Build& build);

  static std::vector<std::string> names(const Cases& cases);

  /// A recorded tensor as a parameter, or as a constant.
  Tensor trained(const std::string& name) const;
  Tensor fixed(const std::string& name) const;

  Module m{"descent"};

private:
  const Arrays recorded_ = load_arrays(INGOT_TEST_DATA "/descent.safetensors");
};

#define DESCENT(name, ...) {#name, [](Descent& d) -> Tensor { return __VA_ARGS__; }}

} // namespace ingot::testing
