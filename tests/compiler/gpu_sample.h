// The cases of the op harness that every run of the tests puts through the GPU back ends.
#pragma once

#include "tests/compiler/harness.h"

#include <regex>

namespace ingot::testing {

/// Null for a family with none.
inline Suite::Filter gpu_sample(const Family& family) {
  static const std::map<std::string, std::string> entries = {
      {"arithmetic", R"((div|rem|pow|maximum)\.(f32|i16|u64))"},
      {"attention", R"((masked|one_query)\.f32|one_query\.f32\.gradient)"},
      {"branches", R"((cond|computed_length)\.f32)"},
      {"collectives", R"((parts|reduce_scatter)\.f32)"},
      {"convolutions", R"(epilogue\.bf16|(strided|depthwise)\.f32(\.gradient)?)"},
      {"distributions", R"(permutation\..*)"},
      {"fusion", R"((layers|batch_norm|global_norm)\.f32(\.gradient)?)"},
      {"indexing", R"((scatter_rows|scatter_add)\.f32)"},
      {"loops", R"((recurrent|while_loop|carries_swapped)\.f32)"},
      {"ordering", R"((cumsum_1|cumprod_0|argsort_1)\.f32)"},
      {"products", R"((symbolic|batched|one_row)\.f32)"},
      {"shapes", R"((transpose|unproved_equality)\.(f32|f16))"}};
  if (!entries.contains(family.name))
    return nullptr;
  return [pattern = std::regex(entries.at(family.name))](const std::string& entry) {
    return std::regex_match(entry, pattern);
  };
}

} // namespace ingot::testing
