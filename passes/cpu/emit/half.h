// Conversions of f16 and bf16, which generated code holds as i16.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

/// To f32, which is exact.
V widen_half(V bits, DType dtype);
/// From f32 or f64, rounding once, to nearest.
V narrow_to_half(V x, DType dtype);

} // namespace ingot::cpu
