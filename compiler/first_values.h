// The values that variables start from.
#pragma once

#include "dialects/graph/graph.h"

#include <ingot/compiler.h>

namespace ingot::compiler {

/// A variable's stored type, and the way to get a value of it.
struct FirstValue {
  DType dtype;
  std::vector<int64_t> shape;
  std::string storage; // the format of its blocks, if it has any
  std::function<runtime::Array()> read;

  int64_t bytes() const;
};
using FirstValues = std::map<std::string, FirstValue>;

/// Each is what `options.weights` has, or else what Variable::start_from reads, or else what the
/// initialiser gives, encoded unless it is already. None is read yet.
FirstValues first_values(const Module& module, const CompileOptions& options);

/// Throws unless this is the variable's stored type, or is floats to be encoded into that.
void check_first_value(graph::VariableOp variable, DType dtype, llvm::ArrayRef<int64_t> shape);

} // namespace ingot::compiler
