// Shape rules and derivatives of the ops on ranges of an axis.
#include "dialects/graph/builder.h"

using namespace mlir;

namespace ingot::graph {
namespace {

bool is_offset(Value value) { return value.getType() == scalar_type(value.getContext(), i64); }

/// `x` with `gap - 1` zeros after each element of an axis.
Val spread(Val x, int64_t axis, int64_t gap) {
  if (gap == 1)
    return x;
  Sizes shape(x.shape());
  Val columns = reshape(
      x, {product(x.shape().take_front(axis + 1)), 1, product(x.shape().drop_front(axis + 1))});
  shape[axis] = shape[axis] * gap;
  return reshape(slice(columns, 1, {.start = 0, .count = gap}), shape);
}

} // namespace

Inferred SliceOp::infer() {
  TensorType from = getInput().getType(), to = from.with(getType().getShape());
  if (!differ_only_along(from, to, getAxis()))
    return Inferred::mistake("cannot take {} from {} along axis {}", to, from, getAxis());
  if (getStep() == 0 || getStep() > max_elements || getStep() < -max_elements)
    return Inferred::mistake("cannot take steps of {}", getStep());
  if (getOffset() && !is_offset(getOffset()))
    return Inferred::mistake("needs an offset of i64[], not {}", getOffset().getType());
  return to;
}

Val SliceOp::pull_back(unsigned, Val g) {
  Range back{.start = getStart(),
             .count = getInput().getType().getShape()[getAxis()],
             .step = -1,
             .offset = g(getOffset())};
  if (getStep() > 0)
    back = {
        .start = -back.start, .count = back.count, .offset = back.offset ? -back.offset : Val()};
  return slice(spread(g, getAxis(), std::abs(getStep())), getAxis(), back);
}

Inferred UpdateSliceOp::infer() {
  TensorType input = getInput().getType();
  if (!differ_only_along(input, getUpdate().getType(), getAxis()))
    return Inferred::mistake("cannot put {} into {} along axis {}", getUpdate().getType(), input,
                             getAxis());
  if (!is_offset(getOffset()))
    return Inferred::mistake("needs an offset of i64[], not {}", getOffset().getType());
  return input;
}

Val UpdateSliceOp::pull_back(unsigned operand, Val g) {
  Val update = g(getUpdate()), offset = g(getOffset());
  if (operand == 0)
    return update_slice(g, update.filled(0), offset, getAxis());
  return slice(g, getAxis(), {.start = 0, .count = update.shape()[getAxis()], .offset = offset});
}

Inferred ConcatenateOp::infer() {
  if (getInputs().empty())
    return Inferred::mistake("needs at least one tensor");
  TensorType first = type_of(getInputs().front());
  Size extent;
  for (Value input : getInputs()) {
    if (!differ_only_along(first, type_of(input), getAxis()))
      return Inferred::mistake("cannot join {} and {} along axis {}", first, type_of(input),
                               getAxis());
    extent = extent + type_of(input).getShape()[getAxis()];
  }
  Sizes shape(first.getShape());
  shape[getAxis()] = extent;
  return first.with(shape);
}

Val ConcatenateOp::pull_back(unsigned operand, Val g) {
  Range own;
  for (Value input : getInputs().take_front(operand + 1))
    own = {.start = own.start + own.count, .count = type_of(input).getShape()[getAxis()]};
  return slice(g, getAxis(), own);
}

} // namespace ingot::graph
