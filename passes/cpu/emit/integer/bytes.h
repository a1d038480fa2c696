// Vectors of bytes, in the instructions that the machine has for them.
#pragma once

#include "passes/cpu/emit/code.h"

namespace ingot::cpu {

/// Codes of fewer than 8 bits are never negative. This tells whether those of 8 have to be shifted
/// to be so too, or else stay signed.
inline bool needs_unsigned_codes(const Machine& machine) {
  return machine.byte_dot == ByteDot::x86_quads;
}

/// Adds to each i32 lane of `sums` the products of its four bytes in each of `codes` with those in
/// the matching one of `activations`, which lie in [-127, 127]. A code has `bits` bits.
V add_byte_products(V sums, llvm::ArrayRef<V> codes, llvm::ArrayRef<V> activations, int bits);

/// The entries of a table of 16 bytes.
V look_up(llvm::ArrayRef<int8_t> table, V indices);

/// A vector of `count` bytes that repeats `pattern`.
V repeat_bytes(Code& code, llvm::ArrayRef<int8_t> pattern, int count);

} // namespace ingot::cpu
