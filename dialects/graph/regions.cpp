#include "dialects/graph/regions.h"

using namespace mlir;

namespace ingot::graph {
namespace {

SmallVector<Value> joined(ArrayRef<Val> first, ArrayRef<Val> second = {}) {
  return llvm::to_vector_of<Value>(llvm::concat<const Val>(first, second));
}

Vals finish(Operation* op, ArrayRef<Draft*> drafts) {
  for (auto [draft, region] : llvm::zip_equal(drafts, op->getRegions()))
    draft->move_to(region);
  return values_of(drafts.front()->builder(), op->getResults());
}

} // namespace

Draft::Draft(Builder& b)
    : b_(b), holder_(CheckpointOp::create(b.ops(), b.location(), TypeRange())),
      block_(&holder_->getRegion(0).emplaceBlock()), outside_(b.ops().saveInsertionPoint()) {
  b.ops().setInsertionPointToEnd(block_);
}

Draft::~Draft() {
  close();
  holder_->erase();
}

void Draft::close() {
  if (outside_.isSet())
    b_.ops().restoreInsertionPoint(std::exchange(outside_, {}));
}

void Draft::yield(ArrayRef<Val> values) {
  close();
  OpBuilder end = OpBuilder::atBlockEnd(block_);
  YieldOp::create(end, b_.location(), joined(values));
}

void Draft::move_to(Region& region) { region.takeBody(holder_->getRegion(0)); }

void Draft::dissolve() {
  close();
  holder_->getBlock()->getOperations().splice(holder_->getIterator(), block_->getOperations());
}

Vals cond(Val condition, Draft& on_true, Draft& on_false) {
  Builder& b = condition.builder();
  return finish(
      CondOp::create(b.ops(), b.location(), yielded(on_true.block()).getTypes(), condition),
      {&on_true, &on_false});
}

Vals while_loop(ArrayRef<Val> initial, Draft& body) {
  Builder& b = body.builder();
  return finish(
      WhileOp::create(b.ops(), b.location(), body.block().getArgumentTypes(), joined(initial)),
      &body);
}

Vals scan(ArrayRef<Val> initial, ArrayRef<Val> xs, const Size& length, bool reverse, Draft& step) {
  Builder& b = step.builder();
  SmallVector<Type> types(yielded(step.block()).getTypes());
  for (Type& type : llvm::drop_begin(types, initial.size())) {
    type = stacked(cast<TensorType>(type), length);
    b.check_type(cast<TensorType>(type));
  }
  return finish(ScanOp::create(b.ops(), b.location(), types, joined(initial, xs),
                               std::ssize(initial), length, reverse),
                &step);
}

Vals checkpoint(Draft& body) {
  Builder& b = body.builder();
  return finish(CheckpointOp::create(b.ops(), b.location(), yielded(body.block()).getTypes()),
                &body);
}

Vals custom_vjp(ArrayRef<Val> outputs, ArrayRef<Val> inputs, Draft& backward) {
  Builder& b = backward.builder();
  return finish(CustomVjpOp::create(b.ops(), b.location(), ValueRange(joined(outputs)).getTypes(),
                                    joined(outputs, inputs)),
                &backward);
}

Vals values_of(Builder& b, ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) { return b(value); });
}

TensorType stacked(TensorType row, const Size& count) {
  Sizes shape(row.getShape());
  shape.insert(shape.begin(), count);
  return row.with(shape);
}

unsigned carry_count(Operation* op) {
  if (auto scan = dyn_cast<ScanOp>(op))
    return scan.getCarries();
  return isa<WhileOp>(op) ? op->getNumOperands() : 0;
}

SetVector<Value> captures(Operation* op) {
  SetVector<Value> found;
  op->walk([&](Operation* inner) {
    for (Value operand : inner->getOperands())
      if (inner != op && !op->isAncestor(operand.getParentBlock()->getParentOp()))
        found.insert(operand);
  });
  return found;
}

Vals copy_ops(Builder& b, Block& block, IRMapping& mapping) {
  for (Operation& op : block.without_terminator())
    b.ops().clone(op, mapping);
  return llvm::map_to_vector(yielded(block),
                             [&](Value value) { return b(mapping.lookupOrDefault(value)); });
}

void for_each_source(Value value, function_ref<void(Value)> visit) {
  Operation* op = value.getDefiningOp();
  if (!op && !value.getParentBlock()->mightHaveTerminator())
    return;
  if (auto nested = dyn_cast<Nested>(op ? op : value.getParentBlock()->getParentOp()))
    nested.for_each_source(value, visit);
  else if (op)
    llvm::for_each(op->getOperands(), visit);
}

} // namespace ingot::graph
