// The order of a list of steps, and what that order has to respect.
#pragma once

#include "dialects/kernel/kernel.h"

#include <llvm/ADT/SetVector.h>

namespace ingot::passes {

/// A graph of "runs before" edges, with a topological order that is repaired as edges come (Pearce
/// and Kelly's method), so that a change costs only the steps between the two that it concerns.
///
/// The edges start as those through buffers, those that keep checks in their order, those that put
/// every copy after the last check, and those that put a step after what binds or compares its
/// sizes.
class StepOrder {
public:
  using Step = mlir::Operation*;

  explicit StepOrder(mlir::Block& steps);

  bool is_before(Step a, Step b) const { return node(a).position < node(b).position; }
  /// Whether `from` has to run before some step that has to run before `to`.
  bool has_indirect_path(Step from, Step to) const;
  bool has_path(Step from, Step to) const;

  /// The steps with an edge to this one.
  llvm::ArrayRef<Step> before(Step step) const { return node(step).before.getArrayRef(); }
  /// All that has to run before a step, in order, and then that step.
  llvm::SmallVector<Step> leading_to(Step step) const;

  /// There must be no path from `after` to `before`.
  void add_edge(Step before, Step after);
  /// Hands `gone`'s edges to `kept`. There must be no indirect path between them.
  void merge(Step kept, Step gone);
  /// Forgets a step, and the order that only it implied.
  void remove(Step step);

  /// The last step that can fail, or null.
  Step last_check() const { return last_check_; }
  /// Moves the ops into this order.
  void apply() const;

private:
  struct Node {
    size_t position = 0;
    llvm::SmallSetVector<Step, 4> before, after;
  };

  const Node& node(Step step) const { return nodes_.at(step); }
  /// `start` and what it reaches, forwards or backwards, without passing `limit` in the order,
  /// unless that is null.
  llvm::SetVector<Step> reach(Step start, Step limit, bool forwards) const;

  mlir::Block* body_;
  llvm::DenseMap<Step, Node> nodes_;
  Step last_check_ = nullptr;
};

} // namespace ingot::passes
