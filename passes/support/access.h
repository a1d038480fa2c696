// How a kernel's body depends on its loops, and how well its accesses suit vectors.
#pragma once

#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"

#include <llvm/ADT/SetVector.h>

#include <bit>

namespace ingot {

using kernel::LoopSet;

/// The one expression that an op's indices amount to: an access's offset, or an index's value.
inline Size position_of(mlir::Operation* op) {
  if (kernel::accessed_buffer(op))
    return kernel::offset_of(op);
  return llvm::isa<kernel::IndexOp>(op) ? kernel::indices_of(op).front() : Size(0);
}

/// Up to this stride, a vector is loaded whole and thinned out rather than gathered.
inline constexpr int64_t max_short_stride = 4;

inline bool is_short_stride(const std::optional<Size>& stride) {
  return stride && stride->is_constant() && stride->constant() > 1 &&
         stride->constant() <= max_short_stride;
}

/// What `offset` is some iterations of a loop later.
inline Size shifted(const Size& offset, unsigned loop, int iterations) {
  Sizes loops = kernel::loop_indices(std::bit_width(kernel::loops_in(offset) | kernel::only(loop)));
  loops[loop] = loops[loop] + iterations;
  return kernel::replace_loops(offset, loops);
}

/// An access that takes turns between a few streams, which all move by `step`: 0 or 1.
struct Streams {
  int count, step;
};

inline std::optional<Streams> streams_of(const Size& offset, unsigned loop) {
  for (int count = 1; count <= max_short_stride; count *= 2) {
    Size moved = shifted(offset, loop, count) - offset;
    if (moved == 0 || moved == 1)
      return Streams{count, static_cast<int>(moved.constant())};
  }
  return std::nullopt;
}

/// The loops on whose indices each op of a kernel depends.
class Dependence {
public:
  explicit Dependence(kernel::NestOp nest) {
    for (mlir::Operation& op : *nest.getBody()) {
      LoopSet loops = kernel::loops_in(position_of(&op));
      for (mlir::Value operand : op.getOperands())
        loops |= of(operand);
      bool reduces = llvm::isa<kernel::ReduceOp, kernel::DotOp, kernel::AttendOp>(op);
      // A score exists for each row and key, even where its operands repeat.
      if (llvm::isa<kernel::ScoreOp>(op)) {
        size_t keys = nest.getParallel().size();
        loops = kernel::first_loops(keys - 1) | kernel::only(keys);
      }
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

  /// How far an access to a row-major buffer moves with each iteration, if always equally far.
  std::optional<Size> stride(mlir::Operation* access, unsigned loop) const {
    if (llvm::any_of(kernel::dynamic_operands(access),
                     [&](mlir::Value v) { return uses(v, loop); }))
      return std::nullopt;
    return kernel::stride_of(kernel::offset_of(access), loop);
  }
  bool is_contiguous(mlir::Operation* access, unsigned loop) const {
    return stride(access, loop) == Size(1);
  }

  /// How well these ops' accesses suit vectors along `loop`; above 0 if most are contiguous.
  template <typename Ops>
  int contiguity(const Ops& ops, unsigned loop) const {
    int score = 0;
    for (mlir::Operation* op : ops) {
      if (!kernel::accessed_buffer(op) || !uses(op, loop))
        continue;
      if (!llvm::isa<kernel::LoadOp>(op))
        score += is_contiguous(op, loop) ? 3 : -3;
      else if (is_contiguous(op, loop))
        score += 2;
      else
        score += takes_a_shuffle(op, loop) ? 1 : -2;
    }
    return score;
  }

private:
  bool takes_a_shuffle(mlir::Operation* load, unsigned loop) const {
    if (std::optional<Size> even = stride(load, loop))
      return is_short_stride(even);
    return kernel::dynamic_operands(load).empty() && streams_of(kernel::offset_of(load), loop);
  }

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

inline OpSet guarded_loads(const OpSet& ops) {
  return {llvm::from_range, llvm::make_filter_range(ops, [](mlir::Operation* op) {
            auto load = llvm::dyn_cast<kernel::LoadOp>(op);
            return load && load.getGuard();
          })};
}

/// Where each named size stands in the array that generated code is given. The local ones come
/// last.
llvm::StringMap<int64_t> size_positions(graph::ModelOp model);

/// Loops that become one, outermost first. An empty group is a loop of one iteration.
using LoopGroup = llvm::SmallVector<unsigned>;

/// Replaces a kernel's loops by these groups of them.
void regroup_loops(kernel::NestOp nest, llvm::ArrayRef<LoopGroup> parallel,
                   llvm::ArrayRef<LoopGroup> serial);

/// The load that `value` is, if it reads at indices that are known at compile time.
inline kernel::LoadOp as_plain_load(mlir::Value value) {
  auto load = value.getDefiningOp<kernel::LoadOp>();
  return load && load.getDynamic().empty() && !load.getGuard() ? load : kernel::LoadOp();
}

/// The same, or such a load of halves that `value` widens to f32.
inline kernel::LoadOp as_matrix_load(mlir::Value value) {
  mlir::Operation* op = value.getDefiningOp();
  return as_plain_load(graph::widens_halves(op) ? op->getOperand(0) : value);
}

} // namespace ingot
