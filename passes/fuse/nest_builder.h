// Builds the kernels that compute one value of the graph.
#pragma once

#include "dialects/kernel/kernel.h"

namespace ingot::passes {

/// The buffer of each value that is in memory.
using Buffers = llvm::DenseMap<mlir::Value, mlir::Value>;

/// Appends kernels that write `value` to `destination`. They load the values in `buffers`, and
/// compute every other one that they need on the spot.
void build_nests(mlir::OpBuilder& ops, const Buffers& buffers, mlir::Value value,
                 mlir::Value destination);

/// Whether the op needs serial loops, so that no other kernel can compute it on the spot.
inline bool needs_own_kernel(mlir::Operation* op) {
  return llvm::isa<graph::ReduceOp, graph::ContractOp, graph::ScatterAddOp>(op);
}

/// Whether the op only changes the index at which its input is read.
inline bool is_view(mlir::Operation* op) {
  return llvm::isa<graph::BroadcastOp, graph::ReshapeOp, graph::TransposeOp, graph::RequireShapeOp>(
      op);
}

} // namespace ingot::passes
