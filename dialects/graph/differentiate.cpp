#include "dialects/graph/differentiate.h"

#include "dialects/graph/location.h"

#include <llvm/ADT/ScopeExit.h>

using namespace mlir;

namespace ingot::graph {
namespace {

bool holds_floats(Value value) { return is_float(type_of(value).getDtype()); }

/// Integers have no gradient. Those that hold a float's bits are followed all the same, so that a
/// path through them is an error rather than a zero.
bool carries_gradient(Value value, Value source) {
  Operation* op = value.getDefiningOp();
  if (isa_and_nonnull<StopGradientOp>(op))
    return false;
  return isa_and_nonnull<BitcastOp>(op) || holds_floats(value) == holds_floats(source);
}

/// Each value that a gradient flows to from `ys`, with those that it comes from.
using Flow = DenseMap<Value, SmallVector<Value, 2>>;

Flow find_flow(ArrayRef<Value> ys, Block* within) {
  Flow flow;
  SmallVector<Value> pending;
  for (Value y : ys)
    if (holds_floats(y) && flow.try_emplace(y).second)
      pending.push_back(y);
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (within && !within->getParent()->isAncestor(value.getParentRegion()))
      continue;
    for_each_source(value, [&](Value source) {
      if (!carries_gradient(value, source))
        return;
      auto [entry, is_new] = flow.try_emplace(source);
      entry->second.push_back(value);
      if (is_new)
        pending.push_back(source);
    });
  }
  return flow;
}

void require_derivative(Operation* op) {
  if (isa<WhileOp>(op))
    fail_at(op->getLoc(), "while_loop has no derivative, since its steps cannot be counted "
                          "beforehand; use scan, stop_gradient or custom_vjp");
  if (!isa<Differentiable, Nested>(op))
    fail_at(op->getLoc(), op->getName().stripDialect() + " has no derivative");
}

/// The blocks that are still being built lie inside each other, and the outer ones' ops come first.
void sort_in_program_order(MutableArrayRef<Operation*> ops) {
  std::ranges::sort(ops, [](Operation* a, Operation* b) {
    return a->getBlock() == b->getBlock() ? a->isBeforeInBlock(b)
                                          : a->getParentRegion()->isAncestor(b->getParentRegion());
  });
}

} // namespace

Vals Backward::gradients(ValueRange values) const {
  return llvm::map_to_vector(values, [&](Value value) { return gradient(value); });
}

void Backward::add(Value value, Val part) {
  if (!part || !is_active(value))
    return;
  Val& sum = sums_[value];
  DType wide = sum_dtype(part.dtype());
  sum = sum ? convert(sum, wide) + convert(part, wide) : part;
  gradients_[value] = convert(sum, part.dtype());
}

DenseSet<Value> gradient_sources(Value y) {
  return {llvm::from_range, llvm::make_first_range(find_flow(y, nullptr))};
}

Vals pull_back(Builder& b, ArrayRef<Val> ys, ArrayRef<Val> seeds, ArrayRef<Value> xs,
               Block* within) {
  SmallVector<Value> seeded;
  for (auto [y, seed] : llvm::zip_equal(ys, seeds))
    if (seed)
      seeded.push_back(y);
  Flow flow = find_flow(seeded, within);

  SetVector<Value> active;
  SetVector<Operation*> ops;
  for (Value x : xs)
    if (flow.contains(x))
      active.insert(x);
  for (size_t visited = 0; visited < active.size(); ++visited) {
    for (Value next : flow[active[visited]]) {
      active.insert(next);
      if (Operation* op = next.getDefiningOp(); op && ops.insert(op))
        require_derivative(op);
    }
  }
  // An op with regions sees to the ops inside them.
  SmallVector<Operation*> path = ops.takeVector();
  llvm::erase_if(path, [](Operation* op) { return op->getBlock()->mightHaveTerminator(); });
  sort_in_program_order(path);

  Backward backward(b, {active.begin(), active.end()});
  for (auto [y, seed] : llvm::zip(ys, seeds))
    backward.add(y, seed);

  // A derivative's ops take the location of the op that they come from.
  llvm::scope_exit restore([&, location = b.location()] { b.set_location(location); });
  for (Operation* op : llvm::reverse(path)) {
    b.set_location(gradient_location(op->getLoc()));
    if (auto nested = dyn_cast<Nested>(op)) {
      nested.pull_back(backward);
    } else if (Val g = backward.gradient(op->getResult(0))) {
      for (OpOperand& operand : op->getOpOperands())
        if (backward.is_active(operand.get()))
          backward.add(operand.get(),
                       cast<Differentiable>(op).pull_back(operand.getOperandNumber(), g));
    }
  }
  return backward.gradients(xs);
}

Val pull_back_through_decomposition(Composite op, unsigned operand, Val g) {
  Builder& b = g.builder();
  Draft parts(b);
  // The same value may also be another operand, whose share is asked for separately.
  SmallVector<Value> operands(op->getOperands());
  Value x = operands[operand] = b.create<ReshapeOp>(type_of(operands[operand]), operands[operand]);
  Operation* copy = b.clone(op, operands).value().getDefiningOp();
  Val y = cast<Composite>(copy).decompose(b);
  copy->erase();
  Val gradient = or_zeros(b, pull_back(b, y, g, x, &parts.block()).front(), x);
  parts.dissolve();
  return gradient;
}

} // namespace ingot::graph
