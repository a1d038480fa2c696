// The kernels of convolution and pooling.
#pragma once

#include "passes/fuse/nest_builder.h"

namespace ingot::passes {

/// Appends kernels that write the op's result to `destination`.
void build_window_nests(mlir::OpBuilder& ops, const NestContext& context, graph::ConvolveOp op,
                        mlir::Value destination);
void build_window_nests(mlir::OpBuilder& ops, const NestContext& context, graph::MaxPoolOp op,
                        mlir::Value destination);

} // namespace ingot::passes
