// Reverse-mode differentiation, from graph to graph.
#pragma once

#include "dialects/graph/regions.h"

namespace ingot::graph {

/// Appends the ops that compute the gradient for each of `xs`, given the gradients `seeds` of `ys`.
/// A null seed stands for zeros, and an `x` that nothing reaches gets a null value. Throws, at that
/// op's location, if an op on the way has no derivative.
///
/// With `within`, the values from outside that block count as independent of each other.
Vals pull_back(Builder& b, llvm::ArrayRef<Val> ys, llvm::ArrayRef<Val> seeds,
               llvm::ArrayRef<mlir::Value> xs, mlir::Block* within = nullptr);

/// The derivative of a composite that has none of its own.
Val pull_back_through_decomposition(Composite op, unsigned operand, Val g);

/// The values that a gradient flows to from `y`, itself among them.
llvm::DenseSet<mlir::Value> gradient_sources(mlir::Value y);

/// A backward pass, as the ops with regions see it.
class Backward {
public:
  Backward(Builder& b, llvm::DenseSet<mlir::Value> active) : b(b), active_(std::move(active)) {}

  Builder& b;

  /// Whether the value lies on a path from some x to some y.
  bool is_active(mlir::Value value) const { return active_.contains(value); }
  /// The sum so far, or null.
  Val gradient(mlir::Value value) const { return gradients_.lookup(value); }
  Vals gradients(mlir::ValueRange values) const;
  void add(mlir::Value value, Val part);

private:
  llvm::DenseSet<mlir::Value> active_;
  llvm::DenseMap<mlir::Value, Val> gradients_;
  llvm::DenseMap<mlir::Value, Val> sums_; ///< the same, before rounding to a half
};

/// The type in which the parts of a gradient are summed.
inline DType sum_dtype(DType dtype) { return is_half(dtype) ? f32 : dtype; }

/// `gradient`, or zeros shaped like `value` if it is null.
inline Val or_zeros(Builder& b, Val gradient, mlir::Value value) {
  return gradient ? gradient : b.full(type_of(value), 0);
}

} // namespace ingot::graph
