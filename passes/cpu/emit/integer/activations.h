// The left operand of an integer product, quantised to 8 bits in chunks of 32 elements.
#pragma once

#include "passes/cpu/emit/kernel.h"
#include "passes/support/blocks.h"

namespace ingot::cpu {

inline constexpr int chunk = 32;
/// An f32 whose last place is worth 1, with room on both sides. Adding to it rounds to an integer,
/// and adding an integer to its bits converts that.
inline constexpr double rounder = 0x1.8p23;
inline constexpr int32_t rounder_bits = 0x4B400000;

/// Some rows in scratch memory. The codes lie as [chunk][row][32], in the order of their use. Each
/// row also has a record of arrays, each with an element for each chunk:
///
///   scales  f32: its largest magnitude over 127
///   starts  i32, for each group in a chunk: `rounder_bits`, less what the weights' zero point adds
///   totals  f32, for each group, if the weights have offsets: the sum of its quantised values
struct Activations {
  Activations(const BlockLayout& weights, const Machine& machine);

  int64_t chunks;
  int groups; // in a chunk
  int zero;   // of the weights' codes, as they are multiplied
  bool has_totals;
  int64_t starts, totals, record; // in elements of 4 bytes

  /// Quantises a row of f32 as one of `rows`. `codes` and `to_record` point at this row's own.
  void quantize(Program& program, V values, V rows, V codes, V to_record) const;
};

} // namespace ingot::cpu
