// A kernel's scalar body at one point of its loops.
#pragma once

#include "compiler/halide/launcher.h"

namespace ingot::gpu {

/// A step of the kernel dialect whose loops have been flattened.
struct Nest {
  Nest(Launcher& launcher, kernel::NestOp op);

  int64_t most(unsigned loop) const { return launcher.most(extents[loop]); }
  int64_t expected(unsigned loop) const { return gpu::expected(extents[loop], launcher.bounds); }
  Halide::Type index_type(unsigned loop) const { return launcher.index_type(extents[loop]); }
  /// Whether these ops' accesses suit threads that are neighbours along `loop` at least as well as
  /// along `other`.
  bool lies_along(const OpSet& ops, unsigned loop, unsigned other) const;
  /// How many evaluations of these ops are worth having in flight in one thread, up to `limit`.
  static int overlap(const OpSet& ops, int limit);

  Launcher& launcher;
  kernel::NestOp op;
  const Sizes extents;
  const Dependence dependence;
  const llvm::SmallVector<kernel::StoreOp> stores;
};

/// Computes each value once, when it is first asked for. Every index has to lie inside its loop: a
/// thread that has no element of its own computes another's, and stores nothing.
class Body {
public:
  /// Without a nest, it knows only named sizes.
  explicit Body(Kernel& kernel, const Nest* nest = nullptr);

  Code& code() const { return kernel_->code; }
  Kernel& kernel() const { return *kernel_; }

  Body at(unsigned loop, const Expr& index) const;
  /// At the last iteration, if `index` lies beyond it.
  Body clamped(unsigned loop, const Expr& index);
  /// Whether `index`, in a block of a grid with `tile` of them to a block, lies inside its loop.
  Expr contains(unsigned loop, const Expr& index, int tile);
  Expr extent(unsigned loop) { return size(nest_->extents[loop]); }

  /// An Int(32) if that holds every value on the way, and else an Int(64).
  Expr size(const Size& size, llvm::ArrayRef<Expr> operands = {});
  /// The three indices that a position has among [any, middle, inner], none of which is empty.
  std::array<Expr, 3> split(const Expr& position, const Size& middle, const Size& inner);
  Expr value(mlir::Value value);
  /// Supplies a value that the schedule has computed.
  void bind(mlir::Value value, const Expr& result);
  /// An expression in an op's indices.
  Expr index_of(mlir::Operation* op, const Size& index);
  /// The row-major position of the element that an op accesses.
  Expr offset(mlir::Operation* access);

  /// Computes what the stores need, and gives the action that performs them. A kernel that works in
  /// place has then read all that it overwrites.
  std::function<void()> prepare(llvm::ArrayRef<kernel::StoreOp> stores);
  void store(llvm::ArrayRef<kernel::StoreOp> stores, const Expr& condition);

private:
  struct Known {
    Expr value;
    int scope;
    kernel::LoopSet loops;
  };

  int64_t magnitude(const Size& size) const;
  Expr atom(const AtomRef& atom, llvm::ArrayRef<Expr> operands);
  Expr divide(const Atom& atom, const Expr& a, const Expr& b);
  Expr compute(mlir::Operation* op);

  Kernel* kernel_;
  const Nest* nest_;
  llvm::SmallVector<Expr> indices_;
  llvm::DenseMap<mlir::Value, Known> values_;
  std::vector<std::pair<Size, Known>> atoms_;
};

} // namespace ingot::gpu
