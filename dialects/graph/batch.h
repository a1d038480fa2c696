// vmap: turns the ops for one example into ops for a batch of them, along a new first axis.
#pragma once

#include "dialects/graph/regions.h"

namespace ingot::graph {

/// Builds what `example` yields, for each row of `xs` as its arguments.
Vals vmap(Builder& b, mlir::Block& example, llvm::ArrayRef<Val> xs);

/// Knows each of an example's values for the whole batch. Those that are the same for every example
/// keep their shape.
class Batch {
public:
  Batch(Builder& b, mlir::Block& example, Size count);

  Builder& builder() const { return b_; }
  const Size& count() const { return count_; }

  bool varies(mlir::Value value) const { return varying_.contains(value); }
  /// With the batch's axis if the value varies. Null stays null.
  Val as_is(mlir::Value value) const { return b_(mapping_.lookupOrDefault(value)); }
  /// Always with the batch's axis.
  Val operator()(mlir::Value value) const;
  Sizes shape(mlir::Value value) const { return Sizes(stacked(type_of(value), count_).getShape()); }
  /// 0, and then each of these plus 1.
  static Axes with_first(llvm::ArrayRef<int64_t> axes);

  /// The same op on batched operands, with its `axis` as it is or moved up by one.
  Val elementwise(mlir::Operation* op) const;
  Val along_next_axis(mlir::Operation* op) const;

  // ---- For the ops with regions ----

  void record(mlir::ValueRange values, llvm::ArrayRef<Val> batched);
  /// Each of `values`, with the batch's axis if its counterpart in `likes` varies.
  Vals like(mlir::ValueRange values, mlir::ValueRange likes) const;
  /// Builds a block's ops, but not its yield.
  void build(mlir::Block& block);
  /// Gives `draft` the block's arguments and ops.
  void build(mlir::Block& block, Draft& draft);
  /// Builds the op unchanged.
  void copy(mlir::Operation* op);
  /// Builds the op in a loop over the examples, for when each may take a different way through it.
  void one_at_a_time(mlir::Operation* op);

private:
  void build(mlir::Operation* op);

  Builder& b_;
  Size count_;
  llvm::DenseSet<mlir::Value> varying_;
  mlir::IRMapping mapping_;
};

} // namespace ingot::graph
