#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {

StepOrder::StepOrder(Block& steps) : body_(&steps) {
  struct History {
    Step writer = nullptr;
    SmallVector<Step> readers; // since that write
  };
  DenseMap<Value, History> buffers;
  Step last_on_sizes = nullptr;
  for (Operation& op : *body_) {
    if (!kernel::is_step(&op))
      continue;
    size_t position = nodes_.size();
    nodes_[&op].position = position;
    auto follow = [&](Step earlier) {
      if (earlier && earlier != &op)
        add_edge(earlier, &op);
    };
    kernel::for_each_buffer_use(&op, [&](OpOperand& use) {
      History& history = buffers[use.get()];
      follow(history.writer);
      if (kernel::writes(use)) {
        llvm::for_each(history.readers, follow);
        history = {.writer = &op};
      } else {
        history.readers.push_back(&op);
      }
    });
    if (last_on_sizes && llvm::all_of(node(&op).before, [&](Step earlier) {
          return is_before(earlier, last_on_sizes);
        }))
      follow(last_on_sizes);
    if (isa<kernel::RequireOp, kernel::BindSizeOp>(op))
      last_on_sizes = &op;

    bool may_fail = kernel::may_fail(&op);
    // A loop may never end unless an earlier check holds.
    if (may_fail || isa<kernel::CopyOp>(op) || kernel::is_control(&op))
      follow(last_check_);
    if (may_fail)
      last_check_ = &op;
  }
}

SetVector<StepOrder::Step> StepOrder::reach(Step start, Step limit, bool forwards) const {
  SetVector<Step> found;
  found.insert(start);
  for (size_t i = 0; i < found.size(); ++i)
    for (Step next : forwards ? node(found[i]).after : node(found[i]).before)
      if (!limit || (forwards ? is_before(next, limit) : is_before(limit, next)))
        found.insert(next);
  return found;
}

bool StepOrder::has_indirect_path(Step from, Step to) const {
  return llvm::any_of(reach(from, to, /*forwards=*/true),
                      [&](Step step) { return step != from && node(step).after.contains(to); });
}

bool StepOrder::has_path(Step from, Step to) const {
  return node(from).after.contains(to) || has_indirect_path(from, to);
}

SmallVector<StepOrder::Step> StepOrder::leading_to(Step step) const {
  SmallVector<Step> steps = reach(step, nullptr, /*forwards=*/false).takeVector();
  llvm::sort(steps, [&](Step a, Step b) { return is_before(a, b); });
  return steps;
}

void StepOrder::add_edge(Step before, Step after) {
  if (is_before(after, before)) {
    // What leads to `before` and what follows `after` swap sides, within the places they hold.
    auto by_position = [&](Step a, Step b) { return is_before(a, b); };
    SmallVector<Step> moved = reach(before, after, /*forwards=*/false).takeVector();
    SmallVector<Step> later = reach(after, before, /*forwards=*/true).takeVector();
    llvm::sort(moved, by_position);
    llvm::sort(later, by_position);
    moved.append(later);
    auto places = llvm::map_to_vector(moved, [&](Step step) { return node(step).position; });
    llvm::sort(places);
    for (auto [step, place] : llvm::zip(moved, places))
      nodes_[step].position = place;
  }
  nodes_[before].after.insert(after);
  nodes_[after].before.insert(before);
}

void StepOrder::merge(Step kept, Step gone) {
  Node edges = node(gone);
  remove(gone);
  for (Step step : edges.before)
    if (step != kept)
      add_edge(step, kept);
  for (Step step : edges.after)
    if (step != kept)
      add_edge(kept, step);
}

void StepOrder::remove(Step step) {
  for (Step other : node(step).before)
    nodes_[other].after.remove(step);
  for (Step other : node(step).after)
    nodes_[other].before.remove(step);
  nodes_.erase(step);
}

void StepOrder::apply() const {
  SmallVector<Step> steps = llvm::to_vector(llvm::make_first_range(nodes_));
  llvm::sort(steps, [&](Step a, Step b) { return is_before(a, b); });
  for (Step step : steps)
    step->moveBefore(body_, body_->end());
}

} // namespace ingot::passes
