// The values that variables start from.
#pragma once

#include <ingot/compiler.h>

namespace ingot::compiler {

/// A variable's type, and the way to get a value of it.
struct FirstValue {
  DType dtype;
  std::vector<int64_t> shape;
  std::function<runtime::Array()> read;
};
using FirstValues = std::map<std::string, FirstValue>;

/// Each is what `options.weights` has, or else what Variable::start_from reads, or else what the
/// initialiser gives. None is read yet.
FirstValues first_values(const Module& module, const CompileOptions& options);

} // namespace ingot::compiler
