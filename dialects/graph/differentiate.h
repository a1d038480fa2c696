// Reverse-mode differentiation, from graph to graph.
#pragma once

#include "dialects/graph/builder.h"

namespace ingot::graph {

/// Appends the ops that compute the gradient of `y` for each of `xs`, given the gradient `seed` of
/// `y` itself. An `x` that `y` does not depend on gets a null value. Throws, at that op's location,
/// if an op on the way has no derivative.
llvm::SmallVector<Val> pull_back(Val y, Val seed, llvm::ArrayRef<mlir::Value> xs);

/// The values that a gradient flows to from `y`, itself among them.
llvm::DenseSet<mlir::Value> gradient_sources(mlir::Value y);

} // namespace ingot::graph
