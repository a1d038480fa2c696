// The shape rule and the derivatives of reductions.
#include "dialects/graph/builder.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// For each element, the product of the others along `axes`. No division by zero takes place, and
/// a lone zero stays a factor, so that this can be differentiated at zeros too.
Val product_of_others(Val x, ArrayRef<int64_t> axes) {
  Val is_zero = equal(x, 0), one = x.filled(1), zero = x.filled(0);
  Val nonzero = select(is_zero, one, x);
  Val nonzero_others = reduce_in_place(Reduction::prod, nonzero, axes) / nonzero;

  auto sum_of_others = [&](Val v) { return reduce_in_place(Reduction::sum, v, axes) - v; };
  Val other_zeros = sum_of_others(convert(is_zero, i64));
  Val lone_zero = sum_of_others(select(is_zero, x, zero));
  Val none = equal(other_zeros, 0), lone = equal(other_zeros, 1);
  return nonzero_others * select(none, one, select(lone, lone_zero, zero));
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

} // namespace ingot::graph
