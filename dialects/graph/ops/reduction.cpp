// Shape rules and derivatives of reductions, whole and running.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// For each element, the product of the others along `axes`: that of those before it, times that of
/// those after it. Nothing is divided, so zeros need no care.
Val product_of_others(Val x, ArrayRef<int64_t> axes) {
  Axes order = other_axes(axes, x.rank());
  Size rows = product(pick(x.shape(), order));
  llvm::append_range(order, axes);
  Val moved = transpose(x, order);
  Val lines = reshape(moved, {rows, product(pick(x.shape(), axes))});

  auto before = [](Val v) { return running_product(shift(v, 1, 1, 1), 1); };
  Val left = before(lines), right = flip(before(flip(lines, 1)), 1);
  return transpose(reshape(left * right, moved.shape()), inverse_permutation(order));
}

} // namespace

Inferred ReduceOp::infer() {
  TensorType input = getInput().getType();
  if (!are_ascending_axes(getAxes(), input.rank()))
    return Inferred::mistake("[{}] are not ascending axes of {}", llvm::iterator_range(getAxes()),
                             input);
  bool arithmetic = getKind() == Reduction::sum || getKind() == Reduction::prod;
  if (arithmetic && !is_number(input.getDtype()))
    return Inferred::mistake("is not defined for {}", input);
  return input.with(pick(input.getShape(), other_axes(getAxes(), input.rank())));
}

Val ReduceOp::pull_back(unsigned, Val g) {
  Val x = g(getInput());
  auto spread = [&](Val v) { return unreduce(v, x.shape(), getAxes()); };
  if (getKind() == Reduction::sum)
    return spread(g);
  if (getKind() == Reduction::prod) {
    Val others = product_of_others(x, getAxes());
    return spread(g) * others;
  }
  // Ties share evenly. A NaN result equals nothing, and 0/0 then passes the NaN on.
  Val chosen = convert(equal(x, spread(g(getResult()))), x.dtype());
  return spread(g / reduce(Reduction::sum, chosen, getAxes())) * chosen;
}

Val ReduceOp::batch(Batch& v) {
  return reduce(getKind(), v(getInput()), ArrayRef(Batch::with_first(getAxes())).drop_front());
}

Inferred CumulateOp::infer() { return infer_along_axis(*this, is_number, getAxis()); }

Val CumulateOp::pull_back(unsigned operand, Val g) {
  // The gradient of the terms obeys the same recurrence, backwards.
  int64_t axis = getAxis();
  Val factors = g(getFactors());
  factors = splat_value(factors) ? factors : shift(flip(factors, axis), axis, 1, 0);
  Val total = flip(cumulate(factors, flip(g, axis), axis), axis);
  if (operand == 1)
    return total;
  Val is_first = equal(g.builder().iota(g.shape(), axis), 0);
  return select(is_first, g.filled(0), total * shift(g(getResult()), axis, 1, 0));
}

Val CumulateOp::batch(Batch& v) { return v.along_next_axis(*this); }

} // namespace ingot::graph
