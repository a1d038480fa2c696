// The kernels of attention and of its derivatives.
#pragma once

#include "passes/fuse/nest_builder.h"

namespace ingot::passes {

void build_attention_nest(mlir::OpBuilder& ops, const NestContext& context, mlir::Operation* op,
                          mlir::Value destination);

} // namespace ingot::passes
