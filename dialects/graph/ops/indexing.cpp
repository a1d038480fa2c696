// Shape rules and derivatives of the ops on indices. Gather and scatter are each other's
// derivative.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// The type of the elements that `indices` picks from `input`.
Inferred infer_picked(TensorType input, TensorType indices, int64_t axis) {
  if (!are_ascending_axes(axis, input.rank()))
    return Inferred::mistake("{} has no axis {}", input, axis);
  if (!differ_only_along(input.with(i64), indices, axis))
    return Inferred::mistake("needs i64 indices shaped like {} apart from axis {}, not {}", input,
                             axis, indices);
  return input.with(indices.getShape());
}

} // namespace

Inferred GatherOp::infer() {
  return infer_picked(getInput().getType(), getIndices().getType(), getAxis());
}

Val GatherOp::pull_back(unsigned, Val g) {
  return scatter(Update::add, g(getInput()).filled(0), g(getIndices()), g, getAxis());
}

Val GatherOp::batch(Batch& v) {
  if (v.varies(getInput()))
    return v.along_next_axis(*this);
  // The batch joins the axis, so that the gradient needs one table rather than one an example.
  Val indices = move_axis(v(getIndices()), 0, getAxis());
  Sizes joined(getIndices().getType().getShape());
  joined[getAxis()] = joined[getAxis()] * v.count();
  Val picked = gather(v.as_is(getInput()), reshape(indices, joined), getAxis());
  return move_axis(reshape(picked, indices.shape()), getAxis(), 0);
}

Inferred ScatterOp::infer() {
  TensorType input = getInput().getType();
  Inferred picked = infer_picked(input, getIndices().getType(), getAxis());
  if (!picked.type)
    return picked;
  if (getUpdates().getType() != picked.type)
    return Inferred::mistake("needs updates of {}, not {}", picked.type, getUpdates().getType());
  if (getKind() == Update::add && !is_number(input.getDtype()))
    return Inferred::mistake("is not defined for {}", input);
  return input;
}

Val ScatterOp::pull_back(unsigned operand, Val g) {
  Val indices = g(getIndices());
  if (getKind() == Update::add)
    return operand == 0 ? g : gather(g, indices, getAxis());
  Val zeros = g(getUpdates()).filled(0);
  if (operand == 0)
    return scatter(Update::set, g, indices, zeros, getAxis());
  // Of the updates to one place, only the last has an effect.
  Val turn = g.builder().iota(indices.shape(), getAxis());
  Val last =
      scatter(Update::set, g.builder().full(g.type().with(i64), 0), indices, turn, getAxis());
  Val counts = equal(gather(last, indices, getAxis()), turn);
  return select(counts, gather(g, indices, getAxis()), zeros);
}

Val ScatterOp::batch(Batch& v) { return v.along_next_axis(*this); }

Inferred ArgsortOp::infer() {
  TensorType input = getInput().getType();
  return input.rank() > 0 ? input.with(i64) : Inferred::mistake("{} has no axis to sort", input);
}

Val ArgsortOp::batch(Batch& v) { return v.elementwise(*this); }

} // namespace ingot::graph
