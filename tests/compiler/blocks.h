// What the tests of quantised weights share.
#pragma once

#include "tests/support/gpu.h"

namespace ingot::testing {

inline const auto block_formats = ::testing::Values(
    Storage::q8_0, Storage::q4_0, Storage::q4_1, Storage::q5_0, Storage::q5_1, Storage::q2_k,
    Storage::q3_k, Storage::q4_k, Storage::q5_k, Storage::q6_k, Storage::iq4_nl);

inline std::string format_name(const ::testing::TestParamInfo<Storage>& info) {
  return to_string(info.param);
}

inline Variable stored(const Scope& scope, const std::string& name, const Shape& shape,
                       Storage storage, int axis = -1, DType dtype = f32) {
  Variable weight = scope.parameter(name, dtype, shape, init::normal(0.02, 0.1));
  weight.store_as(storage, axis);
  return weight;
}

/// Activations that 8 bits hold exactly, so that the interpreter's product with them is the right
/// one; and the same moved by less than half a step, which quantising has to undo.
struct Activations {
  Activations(Random& random, const Extents& shape)
      : exact(random_array(random, f32, shape, -126, 126)), noisy(exact) {
    std::span<float> clean = exact.values<float>(), moved = noisy.values<float>();
    for (size_t first = 0; first < clean.size(); first += 32) {
      const float step = std::ldexp(1.0F, -static_cast<int>(5 + random() % 4));
      for (size_t i = first; i < first + 32; ++i) {
        clean[i] = std::round(clean[i]) * step;
        moved[i] = clean[i] + std::uniform_real_distribution(-0.45F, 0.45F)(random) * step;
      }
      const size_t peak = first + random() % 32;
      moved[peak] = clean[peak] = (random() % 2 ? 127.0F : -127.0F) * step;
    }
  }

  Array exact, noisy;
};

} // namespace ingot::testing
