// Evaluates a block of the graph dialect.
#pragma once

#include "compiler/interpreter/values.h"

namespace ingot::interpreter {

/// What a block reads, and what it gives.
struct Environment {
  std::map<std::string, int64_t> sizes;
  const runtime::Arrays* inputs = nullptr;
  const runtime::Arrays* variables = nullptr; // in their stored types
  llvm::StringMap<graph::StorageAttr> storage;

  runtime::Arrays outputs, writes;

  int64_t evaluate(const Size& size) const;
  Index evaluate(llvm::ArrayRef<Size> shape) const;
};

/// Throws an Error if a check fails.
void evaluate(mlir::Block& block, Environment& environment);

/// Runs a variable's initialiser. One without starts as zeros.
runtime::Array initial_value(graph::VariableOp variable, uint64_t seed);

} // namespace ingot::interpreter
