// What the two schedules of attention share. Both take keys in blocks and keep the softmax online:
// each block rescales what the earlier ones gave.
#pragma once

#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules.h"

namespace ingot::gpu {

struct Attention {
  /// The loops. Those of the scores follow.
  static constexpr unsigned batch = 0, row = 1, feature = 2, key = 3;

  explicit Attention(const Nest& nest);

  bool has_softmax() const { return kind != graph::Weighting::sum; }
  bool has_values() const { return kind != graph::Weighting::norm; }

  /// The weight of a key whose scores are bound, or what leaves it out.
  Expr weight_unless_masked(Body& at_key, const Expr& counts) const;
  /// Passes over a NaN, which reaches the result through its exponential anyway.
  static Expr larger(Code& code, const Expr& a, const Expr& b);
  /// exp(logit - peak), where a peak of minus infinity counts as 0.
  static Expr relative(Code& code, const Expr& logit, const Expr& peak);
  Expr sum(Code& code, const Expr& a, const Expr& b) const {
    return combine(code, graph::Reduction::sum, dtype, a, b);
  }
  static Expr product(Code& code, const Expr& a, const Expr& b);

  /// Of a row's softmax: the largest logit, the sum of the exponentials, and whether any key
  /// counted.
  struct Totals {
    Expr peak, total, seen;
  };
  /// Stores the element whose weighted values add up to `sum`.
  void finish(Body& element, const Expr& feature_index, const Expr& sum, const Totals& totals,
              const Expr& exists) const;

  const Nest& nest;
  kernel::AttendOp op;
  graph::Weighting kind;
  mlir::Value weight, mask, value;
  llvm::SmallVector<kernel::ScoreOp> scores;
  DType dtype;
  Halide::Type type;
};

/// A block has a tile of rows.
void schedule_attention_tiles(const Attention& attention);
/// A block has one row, as in decoding.
void schedule_attention_rows(const Attention& attention);

} // namespace ingot::gpu
