// What the tests of the trainer and of its command share.
#pragma once

#include "tests/tools/programs.h"

#include <ingot/train.hpp>

#include <cmath>

namespace ingot::runtime::test {

/// The folder of a module of models.cpp.
inline std::string compiled(const std::string& module) {
  return INGOT_TRAIN_MODELS "/train_" + module + ".ingot";
}

/// Points for the classifier: `x` is largest along the axis that its `label` gives.
inline Arrays points(std::int64_t rows) {
  Array x(f32, {rows, 4}), label(i32, {rows});
  for (std::int64_t i = 0; i < 4 * rows; i++)
    x.values<float>()[i] = std::sin(static_cast<float>(i * i)) + (i % 4 == i / 4 % 3 ? 3.0F : 0.0F);
  for (std::int64_t row = 0; row < rows; row++)
    label.values<std::int32_t>()[row] = static_cast<std::int32_t>(row % 3);
  return {{"x", x}, {"label", label}};
}

} // namespace ingot::runtime::test
