// How a schedule turns one step into launches of kernels.
#pragma once

#include "compiler/halide/code.h"
#include "compiler/halide/device.h"
#include "passes/gpu/analysis.h"

namespace ingot::gpu {

/// A model's kernels. Those that are identical are kept once.
class Functions {
public:
  /// Gives the name that the function has in the program. Its own says only its kind.
  std::string add(DeviceFunction function);

  std::vector<DeviceFunction> all;

private:
  llvm::StringMap<std::string> names_; // by their text
};

class Launcher;

/// One kernel while it is built. It takes as arguments whatever it asks for.
class Kernel {
public:
  explicit Kernel(Launcher& launcher);

  Code code;
  Launcher& launcher;

  Array read(mlir::Value buffer) { return use(buffer, false); }
  Array write(mlir::Value buffer) { return use(buffer, true); }
  /// A size that the host computes, as an Int(64).
  Expr argument(const Size& size);
  /// A named size, wherever it is kept.
  Expr symbol(const std::string& name);

private:
  friend class Launcher;

  Array use(mlir::Value buffer, bool writes);

  llvm::MapVector<mlir::Value, bool> buffers_; // and whether each is written
  Sizes arguments_;
  llvm::SmallVector<mlir::Location, 1> locations_; // of the steps that it stands in for
  bool writes_state_ = false;
};

/// Adds the launches of one entry point.
class Launcher {
public:
  Launcher(graph::EntryOp entry, const Machine& machine, Functions& functions);

  const Machine& machine;
  const Bounds bounds;

  int64_t most(const Size& size) const { return bounds.max(size); }
  /// The type of indices that stay below `count`, give or take a block.
  Halide::Type index_type(const Size& count) const;

  /// Launches from now on stand in for this step.
  void begin(mlir::Operation* step, llvm::StringRef kind);
  /// `build` gets the index of a block. Neighbouring launches of one thread become one kernel.
  void launch(const Size& blocks, int threads,
              llvm::function_ref<void(Kernel&, const Expr&)> build);
  /// Has to come before any step that is no launch.
  void flush();

  mlir::Value temporary(DType dtype, const Size& count);
  mlir::Value status();
  bool is_on_device(llvm::StringRef size) const { return sizes_on_device_.contains(size); }
  /// The i64 that holds such a size.
  mlir::Value place_of(llvm::StringRef size);

private:
  void fill(Kernel& kernel, const Expr& block, const Size& blocks, bool is_exact,
            llvm::function_ref<void(Kernel&, const Expr&)> build);
  void add_call(Kernel& kernel, llvm::StringRef kind, const Size& blocks, int threads);

  Functions& functions_;
  llvm::StringSet<> sizes_on_device_;
  llvm::StringMap<mlir::Value> size_places_;
  bool has_checks_;
  mlir::Value status_;
  mlir::OpBuilder declarations_, steps_;
  llvm::StringRef kind_;
  mlir::LocationAttr location_;
  std::unique_ptr<Kernel> pending_; // of one thread

  friend class Kernel;
};

} // namespace ingot::gpu
