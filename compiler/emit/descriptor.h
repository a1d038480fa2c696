#pragma once

#include "compiler/emit/interface.h"
#include "passes/cpu/lower.h"

#include <llvm/IR/Module.h>

namespace ingot::compiler {

/// Adds NAME_artifact, the one symbol that an object exports, in the layout of runtime/core/abi.h.
void add_descriptor(llvm::Module& module, const Interface& interface, const cpu::Lowered& lowered);

} // namespace ingot::compiler
