// The functions that a kernel becomes, and how its work is shared between threads.
#pragma once

#include "passes/cpu/emit/code.h"
#include "passes/support/access.h"

#include <mlir/IR/BuiltinOps.h>

namespace ingot::cpu {

inline constexpr int64_t cache_line = 64;

/// The module that is being filled.
class Program {
public:
  Program(graph::ModelOp model, const Machine& machine);

  mlir::OwningOpRef<mlir::ModuleOp> module;
  const Machine& machine;
  const Bounds bounds;
  int64_t scratch_bytes = 0; // the most that any kernel needs

  /// A symbol of its own, with the model's prefix.
  std::string symbol(llvm::StringRef name);

  /// `build` gets the arguments, and gives the result if there is one.
  mlir::LLVM::LLVMFuncOp define(llvm::StringRef name, mlir::Location location,
                                llvm::ArrayRef<mlir::Type> parameters, mlir::Type result,
                                llvm::function_ref<V(Code&, const Vs&)> build);
  /// The function that `make` gave the first time that `key` was asked for.
  mlir::LLVM::LLVMFuncOp shared(const std::string& key,
                                llvm::function_ref<mlir::LLVM::LLVMFuncOp()> make);

  /// Where a named size stands in the array `sizes`. The local ones follow those of the ABI.
  V size_slot(V sizes, llvm::StringRef name) const;
  int64_t abi_size_count = 0;
  int64_t size_count() const { return symbol_positions_.size(); }

  /// The value that a size has now.
  V evaluate(const Size& size, V sizes) const;

private:
  std::string prefix_;
  llvm::StringMap<int64_t> symbol_positions_, name_counts_;
  llvm::StringMap<mlir::LLVM::LLVMFuncOp> shared_;
};

/// What an entry point passes to a kernel, and a kernel to its threads: an array of 8-byte slots.
class Frame {
public:
  enum Slot {
    sizes,
    scratch,
    scratch_stride,
    parallel_for,
    pool,
    threads,
    parts,
    observer,
    step,
    first_buffer
  };

  explicit Frame(V address) : address(address) {}

  V pointer(int64_t slot) const { return load(at(slot), address.code().pointer_type()); }
  V integer(int64_t slot) const { return load(at(slot), address.code().index_type()); }
  void set(int64_t slot, V value) const { store(value, at(slot)); }

  V address;

private:
  V at(int64_t slot) const {
    return advance(address, address.code().index_type(), address.code().index(slot));
  }
};

/// The buffers of a kernel, in the order of their slots.
llvm::SetVector<mlir::Value> buffers_of(mlir::Operation* step);

/// Runs `function`, a void(frame, i32 part), in as many parts as are wanted and there are threads.
void run_in_parts(Frame frame, mlir::LLVM::LLVMFuncOp function, V wanted);

class Task;

/// One kernel while its schedule is emitted. It runs as one or more phases.
class Kernel {
public:
  Kernel(Program& program, kernel::NestOp nest, Frame frame);

  Program& program;
  kernel::NestOp nest;
  const Sizes extents;
  const unsigned parallel_count;
  const Dependence dependence;

  /// The lanes in a register for the widest of these ops' floats, or else of their loads.
  int lanes(const OpSet& ops) const;
  /// An estimate of the cycles that one thread needs to run the whole body.
  Size cycles();

  /// Runs `build`'s code in as many parts as `cycles` of work is worth, but at most `units`, and
  /// waits for them. How work is split must never change a result.
  void phase(const Size& cycles, const Size& units, llvm::function_ref<void(Task&)> build);

private:
  Frame frame_;
};

/// A rectangle of a task's share: one index of each outer loop, and a range of the last loop.
struct Strip {
  Vs outer;
  V begin, end;
};

/// One part of a phase: the code that one thread runs.
class Task {
public:
  Task(Kernel& kernel, Frame frame, V part, V parts);

  Kernel& kernel;
  Code& code;
  const V part, parts;

  /// `leaf` gives loop indices and operands.
  V size(const Size& size, llvm::function_ref<V(const Atom&)> leaf = nullptr) const;
  V extent(unsigned loop) const { return size(kernel.extents[loop]); }
  V address(mlir::Value buffer) const { return addresses_.at(buffer); }

  /// Memory that only this part uses.
  V scratch(int64_t bytes);
  /// Memory that all parts of all phases see. Each task takes it in the same order, before
  /// scratch().
  V common_scratch(int64_t bytes);

  /// Visits this part's share of the loops `outer` and a last one, which is cut only at multiples
  /// of `unit`.
  void for_each_strip(llvm::ArrayRef<Size> outer, V extent, V unit,
                      llvm::function_ref<void(const Strip&)> visit);

private:
  V reserve(V base, int64_t bytes);

  Frame frame_;
  V sizes_, own_scratch_;
  mutable llvm::StringMap<V> symbols_;
  llvm::DenseMap<mlir::Value, V> addresses_;
  int64_t scratch_used_ = 0;
};

// The schedules, one for each kind of kernel.
void emit_map(Kernel& kernel);
void emit_rows(Kernel& kernel);
void emit_contraction(Kernel& kernel);
void emit_integer_product(Kernel& kernel);
void emit_winograd(Kernel& kernel);
void emit_winograd_gradient(Kernel& kernel);
void emit_scatter(Kernel& kernel);
void emit_scan(Kernel& kernel);
void emit_sort(Kernel& kernel);
void emit_attention(Kernel& kernel);

/// The function void(frame) that runs a kernel.
mlir::LLVM::LLVMFuncOp emit_kernel(Program& program, kernel::NestOp nest);
/// The same for a call of a function that is linked in later.
mlir::LLVM::LLVMFuncOp emit_call(Program& program, kernel::CallOp call);

} // namespace ingot::cpu
