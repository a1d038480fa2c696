#pragma once

#include "passes/fuse/nest_builder.h"

namespace ingot::passes {

/// Adds the calls that a graph.extern stands for. `buffers` has its inputs and then its result, and
/// `new_counter` declares the counter of a loop with that count.
void build_extern_steps(const mlir::OpBuilder& at, const NestContext& context, graph::ExternOp op,
                        llvm::SmallVector<mlir::Value> buffers,
                        llvm::function_ref<std::string(const Size&)> new_counter);

} // namespace ingot::passes
