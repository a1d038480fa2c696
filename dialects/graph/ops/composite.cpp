// Shape rules, decompositions and derivatives of the composites.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// With its maximum taken off, no element's exponential overflows.
Val shifted(Val x, int64_t axis) { return x - reduce_in_place(Reduction::max, x, axis); }

} // namespace

Inferred SoftmaxOp::infer() { return infer_along_axis(*this, is_float, getAxis()); }

Val SoftmaxOp::decompose(Builder& b) {
  Val e = exp(shifted(b(getInput()), getAxis()));
  // The sum lies between 1 and the row's length, so its reciprocal is safe.
  Val total = reduce(Reduction::sum, e, getAxis());
  return e * unreduce(total.filled(1) / total, e.shape(), getAxis());
}

Val SoftmaxOp::pull_back(unsigned, Val g) {
  Val y = g(getResult());
  return y * (g - reduce_in_place(Reduction::sum, g * y, getAxis()));
}

Val SoftmaxOp::batch(Batch& v) { return v.along_next_axis(*this); }

Inferred LogSoftmaxOp::infer() { return infer_along_axis(*this, is_float, getAxis()); }

Val LogSoftmaxOp::decompose(Builder& b) {
  Val x = shifted(b(getInput()), getAxis());
  return x - unreduce(log(reduce(Reduction::sum, exp(x), getAxis())), x.shape(), getAxis());
}

Val LogSoftmaxOp::pull_back(unsigned, Val g) {
  Val total = reduce_in_place(Reduction::sum, g, getAxis());
  return g - exp(g(getResult())) * total;
}

Val LogSoftmaxOp::batch(Batch& v) { return v.along_next_axis(*this); }

} // namespace ingot::graph
