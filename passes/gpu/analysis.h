// What the GPU's passes and schedules ask about kernels and sizes.
#pragma once

#include "passes/support/access.h"

#include <llvm/ADT/StringSet.h>

namespace ingot::gpu {

/// On checks and requirements: 1 plus their position among the entry point's.
inline constexpr llvm::StringLiteral check_number = "gpu.check";

/// What a size is likely to be, for choices that have to be made once for all its values.
int64_t expected(const Size& size, const Bounds& bounds);

/// How scattered these ops' accesses are for threads that are neighbours along `loop`. Each counts
/// from 0, if all touch one element, to 8, if no two share a sector of memory.
int scatter_of(const OpSet& ops, unsigned loop, const Dependence& dependence, const Bounds& bounds);

/// The sizes from `kernel.bind_size` that stay on the device, because no loop, requirement or
/// user's op needs them on the host. Kernels read them there, and their grids allow for the largest
/// value.
llvm::StringSet<> sizes_on_device(graph::EntryOp entry);
bool uses_any(const Size& size, const llvm::StringSet<>& names);

/// Whether the buffer outlasts a call, so that a call which fails must leave it alone.
inline bool is_state(mlir::Value buffer) {
  return llvm::isa<kernel::VariableOp, kernel::CacheOp>(buffer.getDefiningOp());
}

/// The dot of a contraction, or null.
inline kernel::DotOp dot_of(kernel::NestOp nest) {
  auto dots = nest.getOps<kernel::DotOp>();
  return dots.empty() ? kernel::DotOp() : *dots.begin();
}

/// The loops of a contraction that is tiled, or that a library may compute.
enum ProductLoop : unsigned { batch_loop, row_loop, column_loop, depth_loop };

/// Puts a product that is `apart` inside a kernel.product, if the library can still compute it.
void offer_to_library(kernel::NestOp nest);

} // namespace ingot::gpu
