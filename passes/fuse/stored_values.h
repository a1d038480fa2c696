// Decides which values get a buffer and a kernel of their own.
#pragma once

#include "dialects/graph/graph.h"

namespace ingot::passes {

/// Whether the op's results are in memory without a kernel of their own.
bool is_in_memory(mlir::Operation* op);

/// Those that are reduced or contracted, and those that cost more to compute again than to load.
llvm::DenseSet<mlir::Value> choose_stored(mlir::Block& entry,
                                          const llvm::StringMap<graph::StorageAttr>& storage);

} // namespace ingot::passes
