// Building and reading the ops that have regions.
#pragma once

#include "dialects/graph/builder.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/IR/IRMapping.h>

namespace ingot::graph {

/// A region that is built before its op, whose types follow from it. Until it is closed, the
/// builder's ops go into it. What is left of it is erased with it.
class Draft {
public:
  explicit Draft(Builder& b);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  Builder& builder() const { return b_; }
  mlir::Block& block() const { return *block_; }
  Val add_argument(TensorType type) { return b_(block_->addArgument(type, b_.location())); }

  /// The builder's ops go behind the draft again.
  void close();
  /// Closes it, and ends it with these results.
  void yield(llvm::ArrayRef<Val> values);

  void move_to(mlir::Region& region);
  /// Closes it, and leaves its ops in its place. It has no arguments and no results.
  void dissolve();

private:
  Builder& b_;
  mlir::Operation* holder_;
  mlir::Block* block_;
  mlir::OpBuilder::InsertPoint outside_;
};

// These take drafts that have yielded.
Vals cond(Val condition, Draft& on_true, Draft& on_false);
Vals while_loop(llvm::ArrayRef<Val> initial, Draft& body);
Vals scan(llvm::ArrayRef<Val> initial, llvm::ArrayRef<Val> xs, const Size& length, bool reverse,
          Draft& step);
Vals checkpoint(Draft& body);
Vals custom_vjp(llvm::ArrayRef<Val> outputs, llvm::ArrayRef<Val> inputs, Draft& backward);

Vals values_of(Builder& b, mlir::ValueRange values);

inline mlir::OperandRange yielded(mlir::Block& block) { return block.back().getOperands(); }
inline mlir::OperandRange yielded(mlir::Region& region) { return yielded(region.front()); }

/// The type of one row of a tensor, and that of `count` such tensors on top of each other.
inline TensorType row_of(TensorType type) { return type.with(type.getShape().drop_front()); }
TensorType stacked(TensorType row, const Size& count);

/// The number of operands that a loop carries; 0 for any other op.
unsigned carry_count(mlir::Operation* op);

/// The values from outside that an op's regions use.
llvm::SetVector<mlir::Value> captures(mlir::Operation* op);

/// Builds a copy of a block's ops, with its arguments as `mapping` has them, and gives its results.
Vals copy_ops(Builder& b, mlir::Block& block, mlir::IRMapping& mapping);

/// Calls `visit` for each value that `value` is computed from, or that decides how, into and out of
/// regions. The arguments of a draft come from nothing.
void for_each_source(mlir::Value value, llvm::function_ref<void(mlir::Value)> visit);

} // namespace ingot::graph
