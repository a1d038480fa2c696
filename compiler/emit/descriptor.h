#pragma once

#include "compiler/emit/embed.h"
#include "compiler/emit/interface.h"
#include "compiler/externs.h"
#include "passes/cpu/lower.h"
#include "passes/gpu/plan.h"

#include <llvm/IR/Module.h>

namespace ingot::compiler {

/// NAME_artifact for the first variant of a model, and a name that no C program has for the rest.
std::string descriptor_symbol(const std::string& model, int variant);

/// What a descriptor points to besides code.
struct Attachments {
  llvm::Constant* gpu = nullptr;
  std::vector<EmbeddedValue> values; // by variable; or none
  int variant = 0;
  bool has_next_variant = false;
};

/// Adds the one symbol that an object exports, in the layout of runtime/core/abi.h.
void add_descriptor(llvm::Module& module, const Interface& interface, const cpu::Lowered& lowered,
                    const Attachments& attachments);

/// The address of the ingot_abi_gpu that it points to, in a model for a GPU.
llvm::Constant* describe_gpu(llvm::Module& module, const gpu::Machine& machine,
                             const gpu::Plan& plan, const Programs& programs,
                             const cpu::Lowered& lowered);

} // namespace ingot::compiler
