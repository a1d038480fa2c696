#include "dialects/graph/batch.h"

#include <llvm/ADT/ScopeExit.h>

using namespace mlir;

namespace ingot::graph {
namespace {

/// The values that depend on a block's arguments.
DenseSet<Value> find_varying(Block& example) {
  DenseMap<Value, SmallVector<Value, 2>> dependents;
  example.walk([&](Operation* op) {
    SmallVector<Value> defined(op->getResults());
    for (Region& region : op->getRegions())
      llvm::append_range(defined, region.getArguments());
    // One rule serves all results and all examples, so its values vary together.
    SetVector<Value> shared;
    if (isa<CustomVjpOp>(op)) {
      shared = captures(op);
      shared.insert_range(op->getOperands());
    }
    for (Value value : defined) {
      auto depends_on = [&](Value source) { dependents[source].push_back(value); };
      for_each_source(value, depends_on);
      llvm::for_each(shared, depends_on);
    }
  });
  SetVector<Value> varying(llvm::from_range, example.getArguments());
  for (size_t visited = 0; visited < varying.size(); ++visited)
    varying.insert_range(dependents.lookup(varying[visited]));
  return {varying.begin(), varying.end()};
}

} // namespace

Vals vmap(Builder& b, Block& example, ArrayRef<Val> xs) {
  Batch v(b, example, xs.front().shape().front());
  // Examples whose tensors differ in size cannot share them.
  WalkResult ragged = example.walk([&](BindSizeOp bind) {
    return v.varies(bind.getValue()) ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (ragged.wasInterrupted()) {
    Draft step(b);
    IRMapping mapping;
    for (Value argument : example.getArguments())
      mapping.map(argument, step.add_argument(type_of(argument)).value());
    step.yield(copy_ops(b, example, mapping));
    return scan({}, xs, v.count(), /*reverse=*/false, step);
  }
  v.record(example.getArguments(), xs);
  v.build(example);
  return llvm::map_to_vector(yielded(example), [&](Value value) { return v(value); });
}

Batch::Batch(Builder& b, Block& example, Size count)
    : b_(b), count_(std::move(count)), varying_(find_varying(example)) {}

Val Batch::operator()(Value value) const {
  if (varies(value))
    return as_is(value);
  return unreduce(as_is(value), shape(value), 0);
}

Axes Batch::with_first(ArrayRef<int64_t> axes) {
  Axes moved{0};
  for (int64_t axis : axes)
    moved.push_back(axis + 1);
  return moved;
}

Val Batch::elementwise(Operation* op) const {
  return b_.clone(op, llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
                    return (*this)(operand);
                  }));
}

Val Batch::along_next_axis(Operation* op) const {
  OwningOpRef<Operation*> moved = op->clone();
  moved.get()->setAttr(
      "axis", b_.ops().getI64IntegerAttr(op->getAttrOfType<IntegerAttr>("axis").getInt() + 1));
  return elementwise(moved.get());
}

void Batch::record(ValueRange values, ArrayRef<Val> batched) {
  for (auto [value, result] : llvm::zip_equal(values, batched))
    mapping_.map(value, result.value());
}

Vals Batch::like(ValueRange values, ValueRange likes) const {
  Vals batched;
  for (auto [value, like] : llvm::zip_equal(values, likes))
    batched.push_back(varies(like) ? (*this)(value) : as_is(value));
  return batched;
}

void Batch::build(Block& block) {
  llvm::scope_exit restore([&, location = b_.location()] { b_.set_location(location); });
  for (Operation& op : block.without_terminator()) {
    b_.set_location(op.getLoc());
    build(&op);
  }
}

void Batch::build(Block& block, Draft& draft) {
  for (Value argument : block.getArguments()) {
    TensorType type = type_of(argument);
    record(argument, draft.add_argument(varies(argument) ? stacked(type, count_) : type));
  }
  build(block);
}

void Batch::build(Operation* op) {
  if (auto nested = dyn_cast<Nested>(op))
    return nested.batch(*this);
  if (llvm::none_of(op->getOperands(), [&](Value operand) { return varies(operand); }))
    return copy(op);
  if (auto test = dyn_cast<CheckOp>(op)) {
    Val condition = (*this)(test.getCondition());
    return check(condition, test.getMessage(), like(test.getValues(), test.getValues()));
  }
  auto rule = dyn_cast<Batchable>(op);
  assert((rule || op->hasTrait<Elementwise>()) && "an op without a rule for vmap");
  record(op->getResult(0), rule ? rule.batch(*this) : elementwise(op));
}

void Batch::copy(Operation* op) { b_.ops().clone(*op, mapping_); }

void Batch::one_at_a_time(Operation* op) {
  SetVector<Value> used = captures(op);
  used.insert_range(op->getOperands());
  Draft step(b_);
  IRMapping mapping;
  Vals xs;
  for (Value value : used) {
    if (varies(value))
      xs.push_back(as_is(value));
    mapping.map(value, (varies(value) ? step.add_argument(type_of(value)) : as_is(value)).value());
  }
  step.yield(values_of(b_, b_.ops().clone(*op, mapping)->getResults()));
  record(op->getResults(), scan({}, xs, count_, /*reverse=*/false, step));
}

} // namespace ingot::graph
