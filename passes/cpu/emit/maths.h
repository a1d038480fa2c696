// Vectorised functions, written out so that they inline into kernels. docs/numerics.md gives their
// errors, and the tests hold them to those.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

V exp(V x);
V expm1(V x);
V log(V x);
V tanh(V x);
V pow(V x, V y);
V integer_pow(V x, V y, bool is_signed);

V sin(V x);
V cos(V x);
V atan2(V y, V x);

V erf(V x);
V erfc(V x);

/// The i32 word of Philox4x32-10 that `graph.random_bits` has at an i64 position.
V random_word(V key, V position);

} // namespace ingot::cpu
