// Conversions between the types of floats, for weights that are stored in another type.
#pragma once

#include <ingot/runtime.hpp>

namespace ingot {

/// Fills `to` from elements of the type `stored`. Unless the types are equal, both hold floats.
void convert_floats(const void* from, DType stored, runtime::Array& to);

} // namespace ingot
