// How a kernel's body depends on its loops, and how well its accesses suit vectors.
#pragma once

#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"

#include <llvm/ADT/SetVector.h>

namespace ingot::cpu {

using kernel::LoopSet;

/// The one expression that an op's indices amount to: an access's offset, or an index's value.
inline Size position_of(mlir::Operation* op) {
  if (kernel::accessed_buffer(op))
    return kernel::offset_of(op);
  return llvm::isa<kernel::IndexOp>(op) ? kernel::indices_of(op).front() : Size(0);
}

/// The loops on whose indices each op of a kernel depends.
class Dependence {
public:
  explicit Dependence(kernel::NestOp nest) {
    for (mlir::Operation& op : *nest.getBody()) {
      LoopSet loops = kernel::loops_in(position_of(&op));
      for (mlir::Value operand : op.getOperands())
        loops |= of(operand);
      bool reduces = llvm::isa<kernel::ReduceOp, kernel::DotOp>(op);
      if (llvm::isa<kernel::CumulateOp>(op))
        loops = kernel::first_loops(nest.extents().size());
      loops_[&op] = reduces ? kernel::first_loops(nest.getParallel().size()) : loops;
    }
  }

  LoopSet of(mlir::Operation* op) const { return loops_.lookup(op); }
  LoopSet of(mlir::Value value) const { return of(value.getDefiningOp()); }
  template <typename T>
  bool uses(T what, unsigned loop) const {
    return of(what) & kernel::only(loop);
  }

  /// Whether consecutive iterations of `loop` touch consecutive elements of a row-major buffer.
  bool is_contiguous(mlir::Operation* access, unsigned loop) const {
    return kernel::stride_of(kernel::offset_of(access), loop) == Size(1) &&
           llvm::none_of(kernel::dynamic_operands(access),
                         [&](mlir::Value v) { return uses(v, loop); });
  }

  /// How well these ops' accesses suit vectors along `loop`; above 0 if most are contiguous.
  template <typename Ops>
  int contiguity(const Ops& ops, unsigned loop) const {
    int score = 0;
    for (mlir::Operation* op : ops) {
      if (!kernel::accessed_buffer(op) || !uses(op, loop))
        continue;
      int weight = llvm::isa<kernel::LoadOp>(op) ? 2 : 3;
      score += is_contiguous(op, loop) ? weight : -weight;
    }
    return score;
  }

private:
  llvm::DenseMap<mlir::Operation*, LoopSet> loops_;
};

using OpSet = llvm::SetVector<mlir::Operation*>;

/// The ops of a body that `roots` are computed from, without looking behind those that `known`
/// accepts or leaving them in.
inline OpSet ops_behind(mlir::ValueRange roots,
                        llvm::function_ref<bool(mlir::Value)> known = nullptr) {
  OpSet ops;
  auto add = [&](mlir::Value value) {
    if (llvm::isa<graph::TensorType>(value.getType()) && !(known && known(value)))
      ops.insert(value.getDefiningOp());
  };
  llvm::for_each(roots, add);
  for (size_t visited = 0; visited < ops.size();)
    llvm::for_each(ops[visited++]->getOperands(), add);
  return ops;
}

inline OpSet ops_of(kernel::NestOp nest) {
  return {llvm::from_range, llvm::make_pointer_range(*nest.getBody())};
}

/// The load that `value` is, if it reads at indices that are known at compile time.
inline kernel::LoadOp as_plain_load(mlir::Value value) {
  auto load = value.getDefiningOp<kernel::LoadOp>();
  return load && load.getDynamic().empty() && !load.getGuard() ? load : kernel::LoadOp();
}

} // namespace ingot::cpu
