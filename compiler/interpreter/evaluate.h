// Evaluates a block of the graph dialect.
#pragma once

#include "compiler/interpreter/values.h"

namespace ingot::interpreter {

/// What a block reads, and what it gives.
struct Environment {
  std::map<std::string, int64_t> sizes;
  const runtime::Arrays* inputs = nullptr;
  const runtime::Arrays* variables = nullptr;

  runtime::Arrays outputs, writes;

  int64_t evaluate(const Size& size) const;
  Index evaluate(llvm::ArrayRef<Size> shape) const;
};

/// Throws an Error if a check fails.
void evaluate(mlir::Block& block, Environment& environment);

/// Runs the initialiser of each variable that `given` has no value for. A variable without one
/// starts as zeros.
runtime::Arrays
initial_values(graph::ModelOp model, uint64_t seed,
               const std::function<std::optional<runtime::Array>(const std::string&)>& given = {});

} // namespace ingot::interpreter
