// Temporaries take turns in slots, as values do in registers. A slot's size and offset are
// expressions in the named sizes, so one plan serves every call, and a small call stays compact.
#include "dialects/kernel/kernel.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

class Slots {
public:
  explicit Slots(Bounds bounds) : bounds_(std::move(bounds)) {}

  size_t acquire(graph::TensorType type) {
    Size bytes = workspace_bytes(type, bounds_);
    int64_t most = bounds_.max(bytes);

    // The tightest slot that is large enough; else the largest, which has to grow least.
    auto best = std::ranges::min_element(free_, {}, [&](size_t slot) {
      int64_t spare = slots_[slot].most - most;
      return std::pair(spare < 0, std::abs(spare));
    });
    if (best == free_.end()) {
      slots_.push_back({{bytes}, most});
      return slots_.size() - 1;
    }
    size_t slot = *best;
    free_.erase(best);
    slots_[slot].hold(bytes, most);
    return slot;
  }

  /// Among equals the slot freed last is taken first, while it is still in the cache.
  void release(size_t slot) { free_.insert(free_.begin(), slot); }

  /// Where each slot starts, and then where the last one ends.
  std::vector<Size> offsets(const Size& start) const {
    std::vector<Size> offsets{start};
    for (const Slot& slot : slots_) {
      Size bytes = slot.needs.front();
      for (const Size& need : llvm::drop_begin(slot.needs))
        bytes = max_size(bytes, need);
      offsets.push_back(offsets.back() + bytes);
    }
    return offsets;
  }

private:
  struct Slot {
    Sizes needs; // none of which is always at least another
    int64_t most;

    void hold(const Size& bytes, int64_t at_most) {
      most = std::max(most, at_most);
      if (llvm::any_of(needs,
                       [&](const Size& need) { return is_plainly_nonnegative(need - bytes); }))
        return;
      llvm::erase_if(needs, [&](const Size& need) { return is_plainly_nonnegative(bytes - need); });
      needs.push_back(bytes);
    }
  };

  Bounds bounds_;
  std::vector<Slot> slots_;
  std::vector<size_t> free_;
};

/// A temporary lives from its first step to its last, in the innermost list that holds all its
/// uses. One that is also used outside a loop thus lives through every iteration.
class Planner {
public:
  explicit Planner(graph::EntryOp entry) : slots(entry.model().bounds()) {
    for (TemporaryOp temporary : entry.getOps<TemporaryOp>())
      if (!temporary->use_empty())
        find_life(temporary);
    place(*entry.getBody());
  }

  Slots slots;
  DenseMap<Operation*, size_t> slot_of;

private:
  void find_life(TemporaryOp temporary) {
    Block* home = step_at(*temporary->user_begin())->getBlock();
    for (Operation* user : temporary->getUsers())
      while (!home->findAncestorOpInBlock(*user))
        home = home->getParentOp()->getBlock();
    auto steps = llvm::map_to_vector(
        temporary->getUsers(), [&](Operation* user) { return home->findAncestorOpInBlock(*user); });
    auto [first, last] = std::ranges::minmax(
        steps, [](Operation* a, Operation* b) { return a->isBeforeInBlock(b); });
    starts_[first].push_back(temporary);
    ends_[last].push_back(temporary);
  }

  static Operation* step_at(Operation* user) { return is_step(user) ? user : user->getParentOp(); }

  void place(Block& steps) {
    for (Operation& step : steps) {
      for (TemporaryOp temporary : starts_.lookup(&step))
        slot_of[temporary] = slots.acquire(contents(temporary));
      if (is_control(&step))
        for (Region& region : step.getRegions())
          place(region.front());
      for (TemporaryOp temporary : ends_.lookup(&step))
        slots.release(slot_of[temporary]);
    }
  }

  DenseMap<Operation*, SmallVector<TemporaryOp, 2>> starts_, ends_;
};

} // namespace

void plan_memory(graph::EntryOp entry) {
  Planner planner(entry);
  MLIRContext* context = entry.getContext();
  std::vector<Size> offsets = planner.slots.offsets(CacheLayout(entry.model()).bytes);
  for (TemporaryOp temporary : entry.getOps<TemporaryOp>())
    temporary.setOffsetAttr(
        graph::SizeAttr::get(context, offsets[planner.slot_of.lookup(temporary)]));
  for (WorkspaceOp earlier : llvm::make_early_inc_range(entry.getOps<WorkspaceOp>()))
    earlier.erase();
  auto ops = OpBuilder::atBlockBegin(entry.getBody());
  WorkspaceOp::create(ops, entry.getLoc(), graph::SizeAttr::get(context, offsets.back()));
}

} // namespace ingot::passes
