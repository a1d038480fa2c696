// The ops with regions: their types, the flow of values through them, and their rules for vmap.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

using Visit = function_ref<void(Value)>;

std::string describe(TypeRange types) {
  auto text = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor ? tensor.str() : "no tensor";
  };
  return "(" + llvm::join(llvm::map_range(types, text), ", ") + ")";
}

LogicalResult verify_region(Region& region, TypeRange arguments, TypeRange results) {
  Operation* op = region.getParentOp();
  if (!llvm::equal(region.getArgumentTypes(), arguments))
    return op->emitOpError("needs a region that takes ")
           << describe(arguments) << ", not " << describe(region.getArgumentTypes());
  if (!isa<YieldOp>(region.front().back()) || !llvm::equal(yielded(region).getTypes(), results))
    return op->emitOpError("needs a region that yields ") << describe(results);
  return success();
}

bool is_flag(Value value) { return value.getType() == scalar_type(value.getContext(), boolean); }

unsigned position_of(Value value) {
  auto result = dyn_cast<OpResult>(value);
  return result ? result.getResultNumber() : cast<BlockArgument>(value).getArgNumber();
}

void for_each_source_in_loop(Operation* loop, Value value, Visit visit) {
  unsigned position = position_of(value);
  bool is_carried = position < carry_count(loop);
  if (is_carried || isa<BlockArgument>(value))
    visit(loop->getOperand(position));
  if (is_carried || isa<OpResult>(value))
    visit(yielded(loop->getRegion(0))[position]);
}

} // namespace

LogicalResult CondOp::verifyRegions() {
  if (!is_flag(getCondition()))
    return emitOpError("needs a condition of bool[], not ") << getCondition().getType().str();
  return success(succeeded(verify_region(getOnTrue(), {}, getResultTypes())) &&
                 succeeded(verify_region(getOnFalse(), {}, getResultTypes())));
}

void CondOp::for_each_source(Value value, Visit visit) {
  visit(getCondition());
  for (Region* branch : getRegions())
    visit(yielded(*branch)[position_of(value)]);
}

void CondOp::batch(Batch& v) {
  if (v.varies(getCondition()))
    return v.one_at_a_time(*this);
  auto fill = [&](Draft& draft, Region& branch) {
    v.build(branch.front());
    draft.yield(v.like(yielded(branch), getResults()));
  };
  Draft on_true(v.builder());
  fill(on_true, getOnTrue());
  Draft on_false(v.builder());
  fill(on_false, getOnFalse());
  v.record(getResults(), cond(v.as_is(getCondition()), on_true, on_false));
}

LogicalResult WhileOp::verifyRegions() {
  if (getInitial().empty() || !is_flag(getInitial().front()) ||
      !llvm::equal(getOperandTypes(), getResultTypes()))
    return emitOpError("needs results like its operands, of which the first is a bool[]");
  return verify_region(getRegion(), getResultTypes(), getResultTypes());
}

void WhileOp::for_each_source(Value value, Visit visit) {
  for_each_source_in_loop(*this, value, visit);
  if (isa<OpResult>(value))
    visit(getBody()->getArgument(0));
}

void WhileOp::batch(Batch& v) {
  if (v.varies(getBody()->getArgument(0)))
    return v.one_at_a_time(*this);
  Vals initial = v.like(getInitial(), getResults());
  Draft body(v.builder());
  v.build(*getBody(), body);
  body.yield(v.like(yielded(*getBody()), getResults()));
  v.record(getResults(), while_loop(initial, body));
}

LogicalResult ScanOp::verifyRegions() {
  auto carries = static_cast<size_t>(getCarries());
  if (carries > std::min(getNumOperands(), getNumResults()) ||
      !llvm::equal(getInputs().take_front(carries).getTypes(),
                   getResults().take_front(carries).getTypes()))
    return emitOpError("needs ") << getCarries() << " results like its first operands";
  SmallVector<Type> arguments(getOperandTypes()), results(getResultTypes());
  for (SmallVector<Type>* types : {&arguments, &results}) {
    for (Type& type : llvm::drop_begin(*types, carries)) {
      auto tensor = cast<TensorType>(type);
      if (tensor.rank() == 0 || tensor.getShape().front() != getLength())
        return emitOpError("needs ") << getLength().str() << " rows in " << tensor.str();
      type = row_of(tensor);
    }
  }
  return verify_region(getRegion(), arguments, results);
}

void ScanOp::for_each_source(Value value, Visit visit) {
  for_each_source_in_loop(*this, value, visit);
}

void ScanOp::batch(Batch& v) {
  // Rows stay along the first axis, so outside the loop the batch takes the second.
  auto swap_axes = [&](MutableArrayRef<Val> values, ValueRange originals) {
    for (auto [value, original] : llvm::drop_begin(llvm::zip(values, originals), getCarries()))
      if (v.varies(original))
        value = move_axis(value, 0, 1);
  };
  Vals inputs = v.like(getInputs(), getBody()->getArguments());
  swap_axes(inputs, getInputs());
  Draft step(v.builder());
  v.build(*getBody(), step);
  step.yield(v.like(yielded(*getBody()), getResults()));
  Vals results = scan(ArrayRef(inputs).take_front(getCarries()),
                      ArrayRef(inputs).drop_front(getCarries()), getLength(), getReverse(), step);
  swap_axes(results, getResults());
  v.record(getResults(), results);
}

LogicalResult CheckpointOp::verifyRegions() {
  return verify_region(getRegion(), {}, getResultTypes());
}

void CheckpointOp::for_each_source(Value value, Visit visit) {
  if (isa<OpResult>(value))
    visit(yielded(*getBody())[position_of(value)]);
}

void CheckpointOp::batch(Batch& v) {
  Draft body(v.builder());
  v.build(*getBody());
  body.yield(v.like(yielded(*getBody()), getResults()));
  v.record(getResults(), checkpoint(body));
}

LogicalResult CustomVjpOp::verifyRegions() {
  if (!llvm::equal(getValues().take_front(getNumResults()).getTypes(), getResultTypes()))
    return emitOpError("needs results like its first operands");
  SmallVector<Type> arguments(getResultTypes());
  llvm::append_range(arguments, getResultTypes());
  return verify_region(getRegion(), arguments, inputs().getTypes());
}

void CustomVjpOp::for_each_source(Value value, Visit visit) {
  if (isa<BlockArgument>(value))
    return;
  visit(getOperand(position_of(value)));
  llvm::for_each(inputs(), visit);
}

void CustomVjpOp::batch(Batch& v) {
  if (getResults().empty() || !v.varies(getResult(0)))
    return v.copy(*this);
  auto batched = [&](ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) { return v(value); });
  };
  Vals outputs = batched(getValues().take_front(getNumResults())), sources = batched(inputs());
  Draft backward(v.builder());
  v.build(*getBody(), backward);
  backward.yield(batched(yielded(*getBody())));
  v.record(getResults(), custom_vjp(outputs, sources, backward));
}

} // namespace ingot::graph
