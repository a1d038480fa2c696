// The ops of the kernel dialect.
#pragma once

#include "dialects/graph/graph.h"

#include <llvm/ADT/StringMap.h>

#include "dialects/kernel/dialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/kernel/types.h.inc"

namespace ingot::kernel {

enum class Kind { map, rows, contraction, scatter, scan, sort, attention };
llvm::StringRef kind_name(Kind kind);

/// The scalar type of a buffer type's elements.
graph::TensorType element_type(mlir::Type buffer);
/// The tensor that a buffer holds.
inline graph::TensorType contents(mlir::Value buffer) {
  return llvm::cast<BufferType>(buffer.getType()).getTensor();
}

} // namespace ingot::kernel

#define GET_OP_CLASSES
#include "dialects/kernel/ops.h.inc"

namespace ingot::kernel {

/// Whether the op is a step that holds further steps.
inline bool is_control(mlir::Operation* op) {
  return llvm::isa<IfOp, WhileOp, ForOp, ProductOp>(op);
}

/// Whether the op runs, in its turn, when the entry point is called.
inline bool is_step(mlir::Operation* op) {
  return llvm::isa<NestOp, CopyOp, CallOp, ExchangeOp, WaitOp, CheckOp, RequireOp, BindSizeOp>(
             op) ||
         is_control(op);
}

/// Calls `visit` for each list of steps in an entry point, inner ones first.
void for_each_step_list(mlir::Operation* owner, llvm::function_ref<void(mlir::Block&)> visit);

/// Whether a step is, or holds, one that can fail the call.
bool may_fail(mlir::Operation* step);

/// Whether this use of a buffer may change it, and whether it depends on what it held.
bool writes(mlir::OpOperand& use);
bool reads(mlir::OpOperand& use);
/// Calls `visit` for each use of a buffer in a step.
void for_each_buffer_use(mlir::Operation* step, llvm::function_ref<void(mlir::OpOperand&)> visit);

/// The buffer of a load, store, update or sort; else null.
mlir::Value accessed_buffer(mlir::Operation* op);
/// The index expressions of an op in a kernel's body; none for most ops.
llvm::ArrayRef<Size> indices_of(mlir::Operation* op);
void set_indices(mlir::Operation* op, llvm::ArrayRef<Size> indices);
/// The values that `v0`, `v1`, ... stand for in those expressions.
mlir::ValueRange dynamic_operands(mlir::Operation* op);
/// The row-major position of the element that such an access touches.
Size offset_of(mlir::Operation* access);

/// Where each of a model's caches starts in the workspace, and where the last one ends.
struct CacheLayout {
  explicit CacheLayout(graph::ModelOp model);

  llvm::StringMap<Size> offsets;
  Size bytes;
};

/// The bytes that a tensor gets in the workspace: whole cache lines, so that threads that fill
/// different buffers share none. They never fall when a named size grows.
Size workspace_bytes(graph::TensorType type, const Bounds& bounds);

/// A rough count of the instructions that one evaluation of an op in a body takes.
int64_t cost_of(mlir::Operation* op);

} // namespace ingot::kernel
