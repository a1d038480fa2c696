// Moves whole weights into the layouts in which kernels read them.
#pragma once

#include "passes/cpu/emit/kernel.h"
#include "passes/cpu/panels.h"

namespace ingot::cpu {

/// The function void(to, from) that moves a row-major tensor into its layout, or back.
mlir::LLVM::LLVMFuncOp emit_relayout(Program& program, const Layout& layout, bool packs);

/// Packs a literal into panels, at compile time.
std::vector<char> pack_bytes(llvm::ArrayRef<char> bytes, graph::TensorType type, Panels panels);

} // namespace ingot::cpu
