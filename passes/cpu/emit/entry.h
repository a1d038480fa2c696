// The function that runs an entry point's steps.
#pragma once

#include "passes/cpu/emit/kernel.h"

namespace ingot::cpu {

class EntryEmitter {
public:
  /// Emits every kernel, since entry points need to know the most scratch memory that any takes.
  EntryEmitter(Program& program, graph::ModelOp model);

  /// The function that EntryFunctions::run describes.
  mlir::LLVM::LLVMFuncOp emit(graph::EntryOp entry);

private:
  class Call;

  mlir::LLVM::GlobalOp global(kernel::ConstantOp constant);
  mlir::LLVM::GlobalOp description(mlir::Operation* step);
  mlir::LLVM::GlobalOp define_bytes(mlir::Location location, llvm::StringRef bytes,
                                    int64_t alignment);

  Program& program_;
  kernel::CacheLayout caches_;
  int64_t frame_slots_ = Frame::first_buffer;
  llvm::StringMap<int64_t> variable_positions_;
  llvm::DenseMap<mlir::Operation*, mlir::LLVM::LLVMFuncOp> kernels_;
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::Attribute>, mlir::LLVM::GlobalOp> globals_;
  llvm::StringMap<mlir::LLVM::GlobalOp> descriptions_;
};

} // namespace ingot::cpu
