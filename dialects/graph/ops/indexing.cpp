// Shape rules and derivatives of gather and scatter, each of which is the other's derivative.
#include "dialects/graph/builder.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// The type of the elements that `indices` picks from `input`.
Inferred infer_picked(TensorType input, TensorType indices, int64_t axis) {
  if (!are_ascending_axes(axis, input.rank()))
    return Inferred::mistake("{} has no axis {}", input, axis);
  Axes others = other_axes(axis, input.rank());
  if (indices.getDtype() != i64 || indices.rank() != input.rank() ||
      pick(indices.getShape(), others) != pick(input.getShape(), others))
    return Inferred::mistake("needs i64 indices shaped like {} apart from axis {}, not {}", input,
                             axis, indices);
  return input.with(indices.getShape());
}

} // namespace

Inferred GatherOp::infer() {
  return infer_picked(getInput().getType(), getIndices().getType(), getAxis());
}

Val GatherOp::pull_back(unsigned, Val g) {
  return scatter_add(g(getInput()).filled(0), g(getIndices()), g, getAxis());
}

Inferred ScatterAddOp::infer() {
  TensorType input = getInput().getType();
  Inferred picked = infer_picked(input, getIndices().getType(), getAxis());
  if (!picked.type)
    return picked;
  if (getUpdates().getType() != picked.type)
    return Inferred::mistake("needs updates of {}, not {}", picked.type, getUpdates().getType());
  if (!is_number(input.getDtype()))
    return Inferred::mistake("is not defined for {}", input);
  return input;
}

Val ScatterAddOp::pull_back(unsigned operand, Val g) {
  return operand == 0 ? g : gather(g, g(getIndices()), getAxis());
}

} // namespace ingot::graph
