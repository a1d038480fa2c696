#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

void reorder(Block& block) {
  if (block.getOps<ExchangeOp>().empty())
    return;
  StepOrder order(block);
  auto steps = llvm::filter_to_vector(llvm::make_pointer_range(block), is_step);
  SetVector<Operation*> placed;

  // Each exchange starts once it has what it needs. Checks keep their turn among them, so that none
  // comes to follow a write of a variable.
  for (Operation* step : steps)
    if (isa<ExchangeOp>(step) || may_fail(step))
      placed.insert_range(order.leading_to(step));

  // Whatever else can run does so before the next wait.
  auto is_ready = [&](Operation* step) {
    return !placed.contains(step) && llvm::all_of(order.before(step), [&](Operation* earlier) {
      return placed.contains(earlier);
    });
  };
  while (placed.size() < steps.size()) {
    for (Operation* step : steps)
      if (!isa<WaitOp>(step) && is_ready(step))
        placed.insert(step);
    if (auto* wait = llvm::find_if(steps, is_ready); wait != steps.end())
      placed.insert(*wait);
  }
  for (Operation* step : placed)
    step->moveBefore(&block, block.end());
}

} // namespace

void overlap_exchanges(graph::EntryOp entry) { for_each_step_list(entry, reorder); }

} // namespace ingot::passes
