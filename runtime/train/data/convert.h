// Elements of any type and alignment, to and from doubles.
#pragma once

#include <ingot/runtime.h>

#include <span>

namespace ingot::train {

inline bool is_float(ingot_dtype dtype) { return dtype >= INGOT_F16; }

/// Exact, but for integers past 2^53.
void decode(ingot_dtype dtype, const void* from, std::span<double> to);

/// Rounds to a float type, and is exact for any other. Gives how many values it has written: it
/// stops at one that overflows, is no whole number where one is needed, or may have been rounded.
std::size_t encode(std::span<const double> from, ingot_dtype dtype, void* to);

} // namespace ingot::train
