// Variables' values inside an object.
#pragma once

#include "compiler/emit/interface.h"
#include "compiler/first_values.h"

#include <llvm/IR/Module.h>

namespace ingot::compiler {

struct EmbeddedValue {
  llvm::Constant* address = nullptr;
  /// It is in its resident layout, and calls read it where it lies. Otherwise it is row-major.
  bool is_prepared = false;
};

/// Throws if the values are more than an object can hold. It reads none of them.
void check_embeddable(const FirstValues& values);

/// Adds each of the interface's variables to the module. `model` has their layouts.
std::vector<EmbeddedValue> embed(llvm::Module& module, const Interface& interface,
                                 graph::ModelOp model, const FirstValues& values);

} // namespace ingot::compiler
