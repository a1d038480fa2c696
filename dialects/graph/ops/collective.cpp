// Shape rules and derivatives of the collectives. A gradient is that of the sum of all ranks'
// losses.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// Open MPI's vectorised sums of narrower integers saturate, where they should wrap.
bool can_be_summed(DType dtype) {
  return is_float(dtype) || (is_number(dtype) && byte_width(dtype) >= 4);
}

template <typename Op>
Val apply(Val x) {
  return x.builder().create<Op>(x.type(), x.value());
}

} // namespace

Inferred AllReduceOp::infer() { return infer_uniform(*this, can_be_summed); }

Val AllReduceOp::pull_back(unsigned, Val g) { return apply<AllReduceOp>(g); }

Val AllReduceOp::batch(Batch& v) { return apply<AllReduceOp>(v(getInput())); }

Inferred ReduceScatterOp::infer() {
  TensorType input = getInput().getType();
  if (!can_be_summed(input.getDtype()))
    return Inferred::mistake("is not defined for {}", input);
  if (input.rank() == 0 || input.getShape().front() != rank_count())
    return Inferred::mistake("needs a row for each of the {}, not {}", rank_count(), input);
  return row_of(input);
}

Val ReduceScatterOp::pull_back(unsigned, Val g) { return apply<AllGatherOp>(g); }

Val ReduceScatterOp::batch(Batch& v) {
  return apply<ReduceScatterOp>(move_axis(v(getInput()), 1, 0));
}

Inferred AllGatherOp::infer() { return stacked(getInput().getType(), rank_count()); }

Val AllGatherOp::pull_back(unsigned, Val g) { return apply<ReduceScatterOp>(g); }

Val AllGatherOp::batch(Batch& v) { return move_axis(apply<AllGatherOp>(v(getInput())), 0, 1); }

} // namespace ingot::graph
