#include "dialects/graph/regions.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace graph;

bool changes_nothing(WriteOp write) {
  auto read = write.getValue().getDefiningOp<ReadOp>();
  return read && read.getName() == write.getName();
}

bool has_effect(Operation* op) {
  auto write = dyn_cast<WriteOp>(op);
  return write ? !changes_nothing(write) : !isa<Nested>(op) && !isMemoryEffectFree(op);
}

/// Follows values through regions, so that a loop does not keep alive what only it needs.
class Liveness {
public:
  explicit Liveness(EntryOp entry) {
    entry.getBody()->walk([&](Operation* op) {
      if (!has_effect(op))
        return;
      values_.insert_range(op->getOperands());
      for (; op != entry; op = op->getParentOp())
        keep(op);
    });
    for (size_t visited = 0; visited < values_.size(); ++visited) {
      Value value = values_[visited];
      for_each_source(value, [&](Value source) { values_.insert(source); });
      if (Operation* op = value.getDefiningOp())
        keep(op);
    }
  }

  bool contains(Operation* op) const { return ops_.contains(op); }
  bool contains(Value value) const { return values_.contains(value); }

private:
  void keep(Operation* op) {
    if (!ops_.insert(op).second)
      return;
    if (isa<CondOp>(op))
      values_.insert(op->getOperand(0));
    if (isa<WhileOp>(op))
      values_.insert(op->getRegion(0).getArgument(0));
    if (isa<CustomVjpOp>(op)) {
      values_.insert_range(op->getResults());
      values_.insert_range(yielded(op->getRegion(0)));
    }
  }

  SetVector<Value> values_;
  DenseSet<Operation*> ops_;
};

void sweep(Block& block, const Liveness& live);

/// Replaces an op with regions by one without its dead results and arguments.
void trim(Operation* op, const Liveness& live) {
  if (isa<CustomVjpOp>(op))
    return sweep(op->getRegion(0).front(), live);
  unsigned carries = carry_count(op);
  ValueRange arguments = op->getRegion(0).getArguments();
  BitVector dead_results(op->getNumResults()), dead_arguments(arguments.size());
  for (auto [i, result] : llvm::enumerate(op->getResults()))
    dead_results[i] = !live.contains(result) && !(i < carries && live.contains(arguments[i]));
  for (auto [i, argument] : llvm::enumerate(arguments))
    dead_arguments[i] = i < carries ? dead_results.test(i) : !live.contains(argument);

  if (auto loop = dyn_cast<ScanOp>(op))
    loop.setCarries(
        llvm::count_if(llvm::seq(carries), [&](unsigned i) { return !dead_results[i]; }));
  if (dead_arguments.any())
    op->eraseOperands(dead_arguments);
  for (Region& region : op->getRegions()) {
    region.front().back().eraseOperands(dead_results);
    sweep(region.front(), live);
    region.front().eraseArguments(dead_arguments);
  }
  if (dead_results.any())
    IRRewriter(op->getContext()).eraseOpResults(op, dead_results);
}

void sweep(Block& block, const Liveness& live) {
  for (Operation& op : llvm::make_early_inc_range(llvm::reverse(block))) {
    if (!live.contains(&op) && !isa<YieldOp>(op))
      op.erase();
    else if (isa<Nested>(op))
      trim(&op, live);
  }
}

} // namespace

void remove_dead_code(EntryOp entry) { sweep(*entry.getBody(), Liveness(entry)); }

} // namespace ingot::passes
