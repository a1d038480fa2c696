// Evaluates a kernel's scalar body at one point of its loops, or at a vector of points.
#pragma once

#include "passes/cpu/emit/kernel.h"

namespace ingot::cpu {

/// Emits each value when it is first asked for. A Body made from another reuses what that one had
/// emitted, so making one for each nested loop keeps values outside the loops that they do not
/// need.
class Body {
public:
  explicit Body(Task& task) : task_(&task), indices_(task.kernel.extents.size()) {}

  Task& task() const { return *task_; }
  Code& code() const { return task_->code; }

  /// With a loop's index fixed.
  Body at(unsigned loop, V index) const;
  /// With the first loops' indices fixed.
  Body at(const Vs& outer) const;
  /// With `lanes` consecutive indices of a loop, of which only those in `mask` exist.
  Body across(unsigned loop, V first, int lanes, V mask = {}) const;

  int lanes() const { return lanes_; }
  V mask() const { return mask_; }

  /// A scalar where the value is the same in every lane.
  V value(mlir::Value value);
  /// Always with this body's lanes.
  V spread(mlir::Value scalar) { return splat(value(scalar), lanes_); }
  bool knows(mlir::Value value) const { return values_.contains(value); }
  void bind(mlir::Value value, V computed) { values_[value] = computed; }
  /// Emits now whatever `roots` need and the fixed indices already decide.
  void hoist(mlir::ValueRange roots);

  /// Computes every value before it stores any, since a store may replace what another one loads.
  void store(llvm::ArrayRef<kernel::StoreOp> stores);
  void update(kernel::UpdateOp op);

  /// Asks for what these ops will access `distance` indices further along the vectors.
  void prefetch(const OpSet& ops, V distance, Cache level = Cache::first);

  /// The address of the element that an access touches, in its buffer's own layout.
  V address(mlir::Operation* access);
  /// An expression of the fixed indices, in the first lane.
  V index(const Size& expression) const;
  /// The same in each lane, with these values for its operands.
  V evaluate(const Size& expression, mlir::ValueRange dynamic);

private:
  V compute(mlir::Operation* op);
  V read(kernel::LoadOp op);
  V read_vector(kernel::LoadOp op, V mask);
  /// The address at an offset into an access's buffer, in the first lane.
  V first_address(mlir::Operation* access, const Size& offset);
  bool varies(mlir::Operation* op) const;
  V enabled(mlir::Operation* access, mlir::Value guard);

  Task* task_;
  Vs indices_;
  LoopSet fixed_ = 0;
  unsigned vector_loop_ = 0;
  int lanes_ = 1;
  V mask_;
  llvm::DenseMap<mlir::Value, V> values_;
};

/// The position of an access's element in its buffer's own layout.
Size resident_offset(mlir::Operation* access);

/// The conditions that all hold when `guard` does.
llvm::SmallVector<mlir::Value> conditions_of(mlir::Value guard);

/// Memory holds a bool as a byte.
V to_memory(V value);
V from_memory(V value, DType dtype);

llvm::SmallVector<mlir::Value> stored_values(llvm::ArrayRef<kernel::StoreOp> stores);

/// Runs over [begin, end) of a loop in vectors: whole ones, and then one under a mask. `begin` is a
/// multiple of `lanes`, and so is `end` unless it is the loop's extent. Carries values as
/// Code::loop does.
Vs sweep(const Body& body, unsigned loop, V begin, V end, int lanes, const Vs& initial,
         llvm::function_ref<Vs(Body&, const Vs&)> step);
void sweep(const Body& body, unsigned loop, V begin, V end, int lanes,
           llvm::function_ref<void(Body&)> step);

/// Runs the loops from `first` up to `last` one iteration at a time, hoisting what `roots` need.
/// The last loops are unrolled, as far as that makes at most `copies` of the step.
Vs walk(Body body, unsigned first, unsigned last, mlir::ValueRange roots, const Vs& initial,
        llvm::function_ref<Vs(Body&, const Vs&)> step, int64_t copies = 1);

/// Shares the parallel loops between threads, the last one in units of `unit`. `visit` gets a body
/// with the others fixed, and a range of the last. Without parallel loops, that range is [0, 1).
/// The innermost `left_whole` loops do not count: `visit` runs them itself.
void share_parallel_loops(Kernel& kernel, int64_t unit,
                          llvm::function_ref<void(Body&, V begin, V end)> visit,
                          unsigned left_whole = 0);

} // namespace ingot::cpu
