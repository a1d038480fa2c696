// A copy ends an entry point for each variable that it writes, and a loop's body for each value
// that it carries. Both kinds go in the same way. Where a branch gives the value, the copy moves to
// the ends of its two lists, and goes from there.
#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// What was a copy of the old value, ahead of an update of some part of it, now changes nothing.
void remove_idle_stores(graph::EntryOp entry) {
  entry.walk([](NestOp nest) {
    for (StoreOp store : llvm::make_early_inc_range(nest.getOps<StoreOp>())) {
      auto load = store.getValue().getDefiningOp<LoadOp>();
      if (load && load.getBuffer() == store.getBuffer())
        store.erase();
    }
    if (nest.writes_nothing())
      nest.erase();
  });
}

class CopyRemover {
public:
  explicit CopyRemover(Block& steps) : steps_(steps), order_(steps) {}

  void run() {
    for (CopyOp copy : llvm::to_vector(steps_.getOps<CopyOp>()))
      try_in_place(copy);
    order_.apply();
    for (Operation& step : steps_)
      if (is_control(&step))
        for (Region& region : step.getRegions())
          CopyRemover(region.front()).run();
  }

private:
  /// The step of this list that `op` is or is inside, or null.
  Operation* step_of(Operation* op) const { return steps_.findAncestorOpInBlock(*op); }

  /// The first step that writes a buffer; null unless this list holds all its uses.
  Operation* first_writer(Value buffer) const {
    Operation* first = nullptr;
    for (OpOperand& use : buffer.getUses()) {
      Operation* step = step_of(use.getOwner());
      // A user's op would not know to leave a variable alone once a check on a GPU has failed.
      if (!step || (isa<CallOp>(use.getOwner()) && writes(use)))
        return nullptr;
      if (writes(use) && (!first || order_.is_before(step, first)))
        first = step;
    }
    return first;
  }

  /// Whether a kernel loads only the element that it stores. Otherwise another iteration, maybe on
  /// another thread, would see the new value.
  bool replaces_what_it_loads(Operation* reader, Value destination) const {
    auto load = dyn_cast<LoadOp>(reader);
    return load && !load.getGuard() && isa<NestOp>(step_of(load)) &&
           llvm::all_of(destination.getUsers(), [&](Operation* user) {
             return step_of(user) != step_of(load) ||
                    (isa<StoreOp>(user) && offset_of(user) == offset_of(load));
           });
  }

  /// Gives each list of a branch a temporary of its own, and the copy.
  static void move_into(IfOp branch, CopyOp copy) {
    Operation* temporary = copy.getFrom().getDefiningOp();
    for (Region& steps : branch->getRegions()) {
      Value own = OpBuilder(temporary).clone(*temporary)->getResult(0);
      copy.getFrom().replaceUsesWithIf(
          own, [&](OpOperand& use) { return steps.isAncestor(use.getOwner()->getParentRegion()); });
      auto ops = OpBuilder::atBlockEnd(&steps.front());
      CopyOp::create(ops, copy.getLoc(), own, copy.getTo());
    }
  }

  void try_in_place(CopyOp copy) {
    auto temporary = copy.getFrom().getDefiningOp<TemporaryOp>();
    Operation* writer = temporary ? first_writer(temporary) : nullptr;
    if (!writer)
      return;

    SetVector<Operation*> earlier;
    bool enters_branch = false;
    if (order_.last_check() && isa<VariableOp, CacheOp>(copy.getTo().getDefiningOp()))
      earlier.insert(order_.last_check());
    for (Operation* reader : copy.getTo().getUsers()) {
      Operation* step = step_of(reader);
      if (!step || step == copy)
        continue;
      if (step != writer)
        earlier.insert(step);
      else if (isa<IfOp>(writer) && reader != writer)
        enters_branch = true;
      else if (!replaces_what_it_loads(reader, temporary))
        return;
    }
    if (llvm::any_of(earlier, [&](Operation* step) {
          return step == writer || order_.has_path(writer, step);
        }))
      return;

    for (Operation* step : earlier)
      order_.add_edge(step, writer);
    if (enters_branch)
      move_into(cast<IfOp>(writer), copy);
    temporary.replaceAllUsesWith(copy.getTo());
    order_.remove(copy);
    copy.erase();
    temporary.erase();
  }

  Block& steps_;
  StepOrder order_;
};

} // namespace

void update_in_place(graph::EntryOp entry) {
  CopyRemover(*entry.getBody()).run();
  remove_idle_stores(entry);
}

} // namespace ingot::passes
