#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// The first kernel that writes a buffer, or null.
Operation* first_writer(Value buffer, const StepOrder& order) {
  Operation* first = nullptr;
  for (OpOperand& use : buffer.getUses())
    if (writes(use) && (!first || order.is_before(step_of(use.getOwner()), first)))
      first = step_of(use.getOwner());
  return first;
}

/// Whether a kernel loads only the element that it stores. Otherwise another iteration, maybe on
/// another thread, would see the new value.
bool replaces_what_it_loads(Operation* load, Value destination) {
  return !cast<LoadOp>(load).getGuard() &&
         llvm::all_of(destination.getUsers(), [&](Operation* user) {
           return step_of(user) != step_of(load) ||
                  (isa<StoreOp>(user) && offset_of(user) == offset_of(load));
         });
}

/// What was a copy of the old value, ahead of an update of some part of it, now changes nothing.
void remove_idle_stores(graph::EntryOp entry) {
  for (NestOp nest : llvm::make_early_inc_range(entry.getOps<NestOp>())) {
    for (StoreOp store : llvm::make_early_inc_range(nest.getOps<StoreOp>())) {
      auto load = store.getValue().getDefiningOp<LoadOp>();
      if (load && load.getBuffer() == store.getBuffer())
        store.erase();
    }
    if (nest.writes_nothing())
      nest.erase();
  }
}

void try_in_place(CopyOp copy, StepOrder& order) {
  auto temporary = copy.getFrom().getDefiningOp<TemporaryOp>();
  Operation* writer = temporary ? first_writer(temporary, order) : nullptr;
  if (!writer)
    return;

  SetVector<Operation*> earlier;
  if (order.last_check())
    earlier.insert(order.last_check());
  for (Operation* reader : copy.getTo().getUsers()) {
    if (reader == copy)
      continue;
    if (step_of(reader) != writer)
      earlier.insert(step_of(reader));
    else if (!replaces_what_it_loads(reader, temporary))
      return;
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
  remove_idle_stores(entry);
}

} // namespace ingot::passes
