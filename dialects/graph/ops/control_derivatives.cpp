// The derivatives of the ops with regions. A region's inner values are not kept: its derivative
// computes them again from what the region was given.
#include "dialects/graph/differentiate.h"

using namespace mlir;

namespace ingot::graph {
namespace {

SmallVector<Value> active_among(const Backward& backward, ValueRange values) {
  return llvm::filter_to_vector<6>(values, [&](Value value) { return backward.is_active(value); });
}

SmallVector<Value> active_captures(const Backward& backward, Operation* op) {
  return active_among(backward, captures(op).getArrayRef());
}

/// Builds, in `draft`, a copy of `block` and then the gradients of `xs`, which are its arguments or
/// captured values. None is null.
Vals pull_through(Draft& draft, Block& block, IRMapping& mapping, ArrayRef<Val> seeds,
                  ArrayRef<Value> xs) {
  Builder& b = draft.builder();
  Vals ys = copy_ops(b, block, mapping);
  draft.block().walk([](CheckOp passed_already) { passed_already.erase(); });
  auto copies = llvm::map_to_vector(xs, [&](Value x) { return mapping.lookupOrDefault(x); });
  Vals gradients = pull_back(b, ys, seeds, copies, &draft.block());
  for (auto [gradient, x] : llvm::zip(gradients, xs))
    gradient = or_zeros(b, gradient, x);
  return gradients;
}

void add_each(Backward& backward, ValueRange values, ArrayRef<Val> parts) {
  for (auto [value, part] : llvm::zip_equal(values, parts))
    backward.add(value, part);
}

/// `sum + part`. The gradient of a lookup is added where it lands, so that a step's time does not
/// grow with the table.
Val accumulate(Val sum, Val part) {
  auto lookup = part.value().getDefiningOp<ScatterOp>();
  auto start = lookup ? dyn_cast_if_present<FloatAttr>(splat_value(lookup.getInput())) : nullptr;
  if (start && start.getValue().isZero() && lookup.getKind() == Update::add)
    return scatter(Update::add, sum, part(lookup.getIndices()),
                   convert(part(lookup.getUpdates()), sum.dtype()), lookup.getAxis());
  return sum + convert(part, sum.dtype());
}

TensorType sum_type(Value value) {
  return type_of(value).with(sum_dtype(type_of(value).getDtype()));
}

/// The values that each step of a loop starts from. They come from a second loop, which
/// share-loops later merges with the first.
Vals record_carries(Builder& b, ScanOp op) {
  if (op.getCarries() == 0)
    return {};
  Draft step(b);
  IRMapping mapping;
  for (Value argument : op.getBody()->getArguments())
    mapping.map(argument, step.add_argument(type_of(argument)).value());
  Vals results = copy_ops(b, *op.getBody(), mapping);
  results.append(values_of(b, step.block().getArguments().take_front(op.getCarries())));
  step.yield(results);
  results = scan(values_of(b, op.getInputs().take_front(op.getCarries())),
                 values_of(b, op.getInputs().drop_front(op.getCarries())), op.getLength(),
                 op.getReverse(), step);
  return Vals(ArrayRef(results).take_back(op.getCarries()));
}

} // namespace

void CondOp::pull_back(Backward& backward) {
  SmallVector<Value> xs = active_captures(backward, *this);
  auto fill = [&](Draft& draft, Region& branch) {
    IRMapping mapping;
    draft.yield(pull_through(draft, branch.front(), mapping, backward.gradients(getResults()), xs));
  };
  Draft on_true(backward.b);
  fill(on_true, getOnTrue());
  Draft on_false(backward.b);
  fill(on_false, getOnFalse());
  add_each(backward, xs, cond(backward.b(getCondition()), on_true, on_false));
}

void WhileOp::pull_back(Backward&) { llvm_unreachable("refused before the backward pass starts"); }

// A loop in the other direction. It carries the gradients of the carries, and the sums of those of
// the captured values.
void ScanOp::pull_back(Backward& backward) {
  Builder& b = backward.b;
  ValueRange arguments = getBody()->getArguments();
  SmallVector<Value> shared = active_captures(backward, *this);
  SmallVector<Value> rows = active_among(backward, arguments.drop_front(getCarries()));
  SmallVector<unsigned> carried;
  for (unsigned i = 0; i < getCarries(); ++i)
    if (backward.is_active(arguments[i]) ||
        (backward.gradient(getResult(i)) && backward.is_active(getResult(i))))
      carried.push_back(i);

  Vals initial, xs = record_carries(b, *this);
  xs.append(values_of(b, getInputs().drop_front(getCarries())));
  for (unsigned i : carried)
    initial.push_back(or_zeros(b, backward.gradient(getResult(i)), getResult(i)));
  for (Value value : shared)
    initial.push_back(b.full(sum_type(value), 0));

  Draft step(b);
  Vals seeds(getNumResults()), sums;
  SmallVector<Value> wanted;
  for (unsigned i : carried) {
    seeds[i] = step.add_argument(type_of(arguments[i]));
    wanted.push_back(arguments[i]);
  }
  for (Value value : shared)
    sums.push_back(step.add_argument(sum_type(value)));
  IRMapping mapping;
  for (Value argument : arguments)
    mapping.map(argument, step.add_argument(type_of(argument)).value());
  for (unsigned i = getCarries(); i < getNumResults(); ++i) {
    if (Val g = backward.gradient(getResult(i))) {
      xs.push_back(g);
      seeds[i] = step.add_argument(row_of(g.type()));
    }
  }
  wanted.append(shared);
  wanted.append(rows);
  Vals parts = pull_through(step, *getBody(), mapping, seeds, wanted);
  for (auto [part, sum] : llvm::zip(llvm::drop_begin(parts, carried.size()), sums))
    part = accumulate(sum, part);
  step.yield(parts);

  // The gradient of an argument belongs to the operand that it comes from.
  for (Value& value : wanted)
    if (value.getParentBlock() == getBody())
      value = getOperand(cast<BlockArgument>(value).getArgNumber());
  for (auto [value, total] : llvm::zip(wanted, scan(initial, xs, getLength(), !getReverse(), step)))
    backward.add(value, convert(total, type_of(value).getDtype()));
}

void CheckpointOp::pull_back(Backward& backward) {
  Draft again(backward.b);
  IRMapping mapping;
  for (Value value : captures(*this))
    if (backward.is_active(value) || !splat_value(value))
      mapping.map(value, elementwise<BarrierOp>(backward.b(value)).value());
  SmallVector<Value> xs = active_captures(backward, *this);
  Vals parts = pull_through(again, *getBody(), mapping, backward.gradients(getResults()), xs);
  again.dissolve();
  add_each(backward, xs, parts);
}

void CustomVjpOp::pull_back(Backward& backward) {
  Builder& b = backward.b;
  Vals gradients = backward.gradients(getResults());
  add_each(backward, getValues().take_front(getNumResults()), gradients);
  if (active_among(backward, inputs()).empty())
    return;
  IRMapping mapping;
  for (auto [i, result] : llvm::enumerate(getResults())) {
    mapping.map(getBody()->getArgument(i), result);
    mapping.map(getBody()->getArgument(getNumResults() + i),
                or_zeros(b, gradients[i], result).value());
  }
  add_each(backward, inputs(), copy_ops(b, *getBody(), mapping));
}

} // namespace ingot::graph
