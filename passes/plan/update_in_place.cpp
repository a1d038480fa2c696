#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// The store that first fills a temporary. An accumulate may follow it in a later kernel.
StoreOp first_store(Value temporary) {
  for (Operation* user : temporary.getUsers())
    if (auto store = dyn_cast<StoreOp>(user))
      return store;
  return {};
}

void try_in_place(CopyOp copy, StepOrder& order) {
  auto temporary = copy.getFrom().getDefiningOp<TemporaryOp>();
  StoreOp store = temporary ? first_store(temporary) : StoreOp();
  if (!store)
    return;
  Operation* writer = store->getParentOp();

  SetVector<Operation*> earlier;
  if (order.last_check())
    earlier.insert(order.last_check());
  for (Operation* reader : copy.getTo().getUsers()) {
    if (reader == copy)
      continue;
    if (step_of(reader) != writer)
      earlier.insert(step_of(reader));
    else if (offset_of(reader) != offset_of(store))
      return; // Another iteration, maybe on another thread, would see the new value.
  }
  if (llvm::any_of(earlier, [&](Operation* step) { return order.has_path(writer, step); }))
    return;

  for (Operation* step : earlier)
    order.add_edge(step, writer);
  temporary.replaceAllUsesWith(copy.getTo());
  order.remove(copy);
  copy.erase();
  temporary.erase();
}

} // namespace

void update_in_place(graph::EntryOp entry) {
  StepOrder order(entry);
  for (CopyOp copy : llvm::to_vector(entry.getOps<CopyOp>()))
    try_in_place(copy, order);
  order.apply();
}

} // namespace ingot::passes
