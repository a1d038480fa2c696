// Temporaries take turns in slots, as values do in registers. A slot's size and offset are
// expressions in the named sizes, so one plan serves every call, and a small call stays compact.
#include "dialects/kernel/kernel.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// A cache line, so that threads that fill different buffers share none.
constexpr int64_t alignment = 64;

class Slots {
public:
  explicit Slots(Bounds bounds) : bounds_(std::move(bounds)) {}

  size_t acquire(graph::TensorType type) {
    Size bytes = bounds_.increasing_bound(type.elements() * graph::byte_width(type.getDtype()));
    bytes = ceil_div(bytes, alignment) * alignment;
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
  std::vector<Size> offsets() const {
    std::vector<Size> offsets{0};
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

} // namespace

void plan_memory(graph::EntryOp entry) {
  auto for_each_temporary = [](Operation* step, function_ref<void(TemporaryOp)> visit) {
    for_each_buffer_use(step, [&](OpOperand& use) {
      if (auto temporary = use.get().getDefiningOp<TemporaryOp>())
        visit(temporary);
    });
  };
  auto steps = llvm::make_filter_range(llvm::make_pointer_range(*entry.getBody()), is_step);
  DenseMap<Operation*, Operation*> last_step;
  for (Operation* step : steps)
    for_each_temporary(step, [&](TemporaryOp temporary) { last_step[temporary] = step; });

  Slots slots(entry.model().bounds());
  DenseMap<Operation*, size_t> slot_of;
  for (Operation* step : steps) {
    for_each_temporary(step, [&](TemporaryOp temporary) {
      if (!slot_of.contains(temporary))
        slot_of[temporary] = slots.acquire(contents(temporary));
    });
    for_each_temporary(step, [&](TemporaryOp temporary) {
      if (last_step.lookup(temporary) == step && last_step.erase(temporary))
        slots.release(slot_of[temporary]);
    });
  }

  MLIRContext* context = entry.getContext();
  std::vector<Size> offsets = slots.offsets();
  for (TemporaryOp temporary : entry.getOps<TemporaryOp>())
    temporary.setOffsetAttr(graph::SizeAttr::get(context, offsets[slot_of.lookup(temporary)]));
  auto ops = OpBuilder::atBlockBegin(entry.getBody());
  WorkspaceOp::create(ops, entry.getLoc(), graph::SizeAttr::get(context, offsets.back()));
}

} // namespace ingot::passes
