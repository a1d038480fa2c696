#pragma once

#include "compiler/emit/interface.h"
#include "compiler/externs.h"
#include "passes/cpu/lower.h"
#include "passes/gpu/plan.h"

#include <llvm/IR/Module.h>

namespace ingot::compiler {

/// Adds NAME_artifact, the one symbol that an object exports, in the layout of runtime/core/abi.h.
void add_descriptor(llvm::Module& module, const Interface& interface, const cpu::Lowered& lowered,
                    llvm::Constant* gpu);

/// The address of the ingot_abi_gpu that it points to, in a model for a GPU.
llvm::Constant* describe_gpu(llvm::Module& module, const gpu::Machine& machine,
                             const gpu::Plan& plan, const Programs& programs,
                             const cpu::Lowered& lowered);

} // namespace ingot::compiler
