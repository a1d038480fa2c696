#include "dialects/graph/regions.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::ScanOp;

/// Whether `longer` is `shorter` with further results, or none.
bool extends(ScanOp longer, ScanOp shorter) {
  if (longer.getProperties() != shorter.getProperties() ||
      longer.getInputs() != shorter.getInputs() || longer.getNumResults() < shorter.getNumResults())
    return false;
  DenseMap<Value, Value> twins;
  auto pair_up = [&](Value a, Value b) { twins[a] = b; };
  auto are_twins = [&](Value a, Value b) { return a == b || twins.lookup(a) == b; };
  auto are_alike = [&](Operation& a, Operation& b) {
    return OperationEquivalence::isEquivalentTo(
        &a, &b, [&](Value x, Value y) { return success(are_twins(x, y)); }, pair_up,
        OperationEquivalence::IgnoreLocations);
  };
  Block &a = *longer.getBody(), &b = *shorter.getBody();
  // A further result from outside might not exist yet where the other loop stands.
  if (llvm::any_of(graph::yielded(a).drop_front(shorter.getNumResults()),
                   [&](Value value) { return value.getParentBlock() != &a; }))
    return false;
  for (auto [x, y] : llvm::zip(a.getArguments(), b.getArguments()))
    pair_up(x, y);
  return llvm::equal(a.without_terminator(), b.without_terminator(), are_alike) &&
         llvm::equal(graph::yielded(a).take_front(shorter.getNumResults()), graph::yielded(b),
                     are_twins);
}

void replace(ScanOp shorter, ScanOp longer) {
  shorter->replaceAllUsesWith(longer.getResults().take_front(shorter.getNumResults()));
  shorter.erase();
}

void share_loops_in(Block& block) {
  std::map<size_t, SmallVector<ScanOp>> by_inputs;
  for (ScanOp loop : llvm::make_early_inc_range(block.getOps<ScanOp>())) {
    SmallVector<ScanOp>& earlier = by_inputs[llvm::hash_combine_range(loop.getInputs())];
    auto* twin = llvm::find_if(
        earlier, [&](ScanOp other) { return extends(other, loop) || extends(loop, other); });
    if (twin == earlier.end()) {
      earlier.push_back(loop);
    } else if (loop.getNumResults() <= twin->getNumResults()) {
      replace(loop, *twin);
    } else {
      loop->moveBefore(*twin);
      replace(std::exchange(*twin, loop), loop);
    }
  }
}

} // namespace

void share_loops(graph::EntryOp entry) {
  entry.walk<WalkOrder::PreOrder>([](Block* block) { share_loops_in(*block); });
}

} // namespace ingot::passes
