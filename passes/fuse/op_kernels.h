// Builds the kernels that compute one value of the graph.
#pragma once

#include "passes/fuse/nest_builder.h"

namespace ingot::passes {

/// Appends kernels that write `value` to `destination`.
void build_nests(mlir::OpBuilder& ops, const NestContext& context, mlir::Value value,
                 mlir::Value destination);

/// Appends a kernel that writes `value` to one row of `destination`.
void build_row(mlir::OpBuilder& ops, const NestContext& context, mlir::Value value,
               mlir::Value destination, const Size& row);

/// Whether the op needs loops of its own, so that no other kernel can compute it on the spot.
bool needs_own_kernel(mlir::Operation* op);

} // namespace ingot::passes
