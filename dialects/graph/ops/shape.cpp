// Shape rules and derivatives of the ops that rearrange or repeat elements.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {

Inferred BroadcastOp::infer() {
  TensorType from = getInput().getType(), to = from.with(getType().getShape());
  if (!are_ascending_axes(getAxes(), to.rank()) ||
      ArrayRef(pick(to.getShape(), getAxes())) != from.getShape())
    return Inferred::mistake("cannot place {} on axes [{}] of {}", from,
                             llvm::iterator_range(getAxes()), to);
  return to;
}

Val BroadcastOp::pull_back(unsigned, Val g) {
  return reduce(Reduction::sum, g, other_axes(getAxes(), g.rank()));
}

Val BroadcastOp::batch(Batch& v) {
  return broadcast(v(getInput()), v.shape(getResult()), Batch::with_first(getAxes()));
}

Inferred ReshapeOp::infer() {
  TensorType from = getInput().getType(), to = from.with(getType().getShape());
  if (from.elements() != to.elements())
    return Inferred::mistake("cannot reshape {} to {}: {} elements are not {}", from, to,
                             from.elements(), to.elements());
  return to;
}

Val ReshapeOp::pull_back(unsigned, Val g) { return reshape(g, getInput().getType().getShape()); }

Val ReshapeOp::batch(Batch& v) { return reshape(v(getInput()), v.shape(getResult())); }

Inferred TransposeOp::infer() {
  TensorType from = getInput().getType();
  if (std::ssize(getAxes()) != from.rank() || !other_axes(getAxes(), from.rank()).empty())
    return Inferred::mistake("[{}] does not name each axis of {} once",
                             llvm::iterator_range(getAxes()), from);
  return from.with(pick(from.getShape(), getAxes()));
}

Val TransposeOp::pull_back(unsigned, Val g) { return transpose(g, inverse_permutation(getAxes())); }

Val TransposeOp::batch(Batch& v) { return transpose(v(getInput()), Batch::with_first(getAxes())); }

Inferred RequireShapeOp::infer() {
  TensorType from = getInput().getType(), to = from.with(getType().getShape());
  if (from.rank() != to.rank())
    return Inferred::mistake("{} and {} differ in rank", from, to);
  return to;
}

Val RequireShapeOp::pull_back(unsigned, Val g) {
  return require_shape(g, getInput().getType().getShape());
}

Val RequireShapeOp::batch(Batch& v) { return require_shape(v(getInput()), v.shape(getResult())); }

Inferred BarrierOp::infer() { return getInput().getType(); }
Val BarrierOp::pull_back(unsigned, Val g) { return g; }
Val BarrierOp::batch(Batch& v) { return elementwise<BarrierOp>(v(getInput())); }

} // namespace ingot::graph
