// Shape rules and derivatives of the ops on ranges of an axis.
#include "dialects/graph/batch.h"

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

/// For a tensor shaped like `like`: each example's own offset, plus `step` times the index.
Val batched_indices(Batch& v, Value like, int64_t axis, Value offset, int64_t step) {
  Sizes shape = v.shape(like);
  Val steps = v.builder().iota(shape, axis + 1) * static_cast<double>(step);
  return broadcast(v(offset), shape, 0) + steps;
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

Val SliceOp::batch(Batch& v) {
  if (getOffset() && v.varies(getOffset())) {
    Val indices = batched_indices(v, getResult(), getAxis(), getOffset(), getStep());
    Val start = broadcast(v.builder().size(getStart()), indices.shape(), {});
    return gather(v(getInput()), indices + start, getAxis() + 1);
  }
  return slice(v(getInput()), getAxis() + 1,
               {getStart(), getType().getShape()[getAxis()], getStep(), v.as_is(getOffset())});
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

Val UpdateSliceOp::batch(Batch& v) {
  Val input = v(getInput()), update = v(getUpdate());
  if (!v.varies(getOffset()))
    return update_slice(input, update, v.as_is(getOffset()), getAxis() + 1);
  Val indices = batched_indices(v, getUpdate(), getAxis(), getOffset(), 1);
  return scatter(Update::set, input, indices, update, getAxis() + 1);
}

/// The two parts of an axis that was cut at a clamped place add up to the whole again: min(a, b) +
/// max(p, q) is a + q wherever a - b equals p - q.
static Size rejoined(const Size& sum) {
  for (const Size::Term& first : sum.terms()) {
    for (const Size::Term& second : sum.terms()) {
      const Size x(first), y(second);
      const Atom *low = x.as_atom(), *high = y.as_atom();
      if (!low || !high || low->kind != Atom::Kind::min || high->kind != Atom::Kind::max)
        continue;
      for (const auto& [p, q] : {std::pair(high->lhs, high->rhs), std::pair(high->rhs, high->lhs)})
        if (low->lhs - low->rhs == p - q)
          return rejoined(sum - x - y + low->lhs + q);
    }
  }
  return sum;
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
  shape[getAxis()] = rejoined(extent);
  return first.with(shape);
}

Val ConcatenateOp::pull_back(unsigned operand, Val g) {
  Range own;
  for (Value input : getInputs().take_front(operand + 1))
    own = {.start = own.start + own.count, .count = type_of(input).getShape()[getAxis()]};
  return slice(g, getAxis(), own);
}

Val ConcatenateOp::batch(Batch& v) { return v.along_next_axis(*this); }

} // namespace ingot::graph
