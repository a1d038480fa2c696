#include "dialects/graph/differentiate.h"

#include "dialects/graph/location.h"

#include <llvm/ADT/ScopeExit.h>

using namespace mlir;

namespace ingot::graph {

DenseSet<Value> gradient_sources(Value y) {
  DenseSet<Value> sources;
  SmallVector<Value> pending{y};
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (!is_float(type_of(value).getDtype()) || !sources.insert(value).second)
      continue;
    if (Operation* op = value.getDefiningOp(); op && !isa<StopGradientOp>(op))
      llvm::append_range(pending, op->getOperands());
  }
  return sources;
}

SmallVector<Val> pull_back(Val y, Val seed, ArrayRef<Value> xs) {
  // A value is active if it lies on a path from some x to y.
  DenseSet<Value> sources = gradient_sources(y);
  DenseSet<Value> active;
  for (Value x : xs)
    if (sources.contains(x))
      active.insert(x);
  SmallVector<Operation*> path;
  for (Operation& op : *y.value().getParentBlock()) {
    if (op.getNumResults() == 1 && sources.contains(op.getResult(0)) && !isa<StopGradientOp>(op) &&
        llvm::any_of(op.getOperands(), [&](Value operand) { return active.contains(operand); })) {
      active.insert(op.getResult(0));
      path.push_back(&op);
    }
  }

  // A derivative's ops take the location of the op that they come from.
  Builder& b = y.builder();
  llvm::scope_exit restore([&, location = b.location()] { b.set_location(location); });
  DenseMap<Value, Val> gradients;
  gradients[y] = seed;
  for (Operation* op : llvm::reverse(path)) {
    auto rule = dyn_cast<Differentiable>(op);
    if (!rule)
      fail_at(op->getLoc(), op->getName().stripDialect() + " has no derivative");
    b.set_location(op->getLoc());
    Val g = gradients.lookup(op->getResult(0));
    for (OpOperand& operand : op->getOpOperands()) {
      if (!active.contains(operand.get()))
        continue;
      Val part = rule.pull_back(operand.getOperandNumber(), g);
      Val& total = gradients[operand.get()];
      total = total ? total + part : part;
    }
  }
  return llvm::map_to_vector(xs, [&](Value x) { return gradients.lookup(x); });
}

} // namespace ingot::graph
