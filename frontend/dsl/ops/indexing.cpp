#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

/// i64 indices in [0, extent), behind a check that they are.
Val checked_indices(const Call& call, const Operand& indices, const Size& extent) {
  Val given = value_of(call, indices);
  if (!is_integer(given.dtype()))
    call.fail("needs integer indices, not {}", given.type());
  Val index = convert(given, i64), count = call.b.size(extent);
  Val limit = broadcast(count, index.shape(), {}), zero = index.filled(0), position = index;
  if (graph::is_signed(given.dtype())) {
    Val negative = index < zero;
    position = select(negative, index + limit, index);
  }
  Val not_negative = position >= zero;
  graph::check(not_negative & (position < limit),
               "index {} is out of range for an axis of extent {}", {index, count});
  return position;
}

/// A shape in which one axis is free, and the others are those of `x` and `indices`, broadcast.
Sizes common_lines(const Call& call, Val x, Val indices, int64_t axis) {
  std::optional<Sizes> shape;
  if (x.rank() == indices.rank()) {
    Sizes lines(x.shape());
    lines[axis] = 1;
    shape = broadcast_shapes(call, lines, indices.shape());
  }
  if (!shape)
    call.fail("indices of {} do not fit {} apart from axis {}", indices.type(), x.type(), axis);
  return *shape;
}

Tensor apply_scatter(const char* name, graph::Update kind, const Operand& x, const Operand& indices,
                     const Operand& updates, int axis) {
  Call call(name, x);
  DType dtype = common_dtype(call, {&x, &updates});
  Val value = value_as(call, x, dtype), given = value_as(call, updates, dtype);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Val positions = checked_indices(call, indices, value.shape()[along]);
  Sizes shape = common_lines(call, value, positions, along);
  Val target = match_other_axes(call, value, shape, along);
  if (!target || !can_stretch(call, given.shape(), shape))
    call.fail("cannot put {} into {} at indices of {}", given.type(), value.type(),
              positions.type());
  return call.result(scatter(kind, target, detail::stretch(positions, shape),
                             detail::stretch(given, shape), along));
}

} // namespace

void check(const Operand& condition, const std::string& message,
           const std::vector<Operand>& values) {
  Call call("check", condition);
  Val holds = value_of(call, condition);
  if (holds.dtype() != boolean)
    call.fail("needs a condition of bool, not {}", holds.type());
  if (values.size() > graph::max_check_values)
    call.fail("a message can show at most {} values, not {}", graph::max_check_values,
              values.size());
  llvm::SmallVector<Val> shown;
  for (const Operand& operand : values) {
    Val value = value_of(call, operand);
    if (!is_integer(value.dtype()) ||
        broadcast_shapes(call, holds.shape(), value.shape()) != Sizes(holds.shape()))
      call.fail("a message shows integers that broadcast to {}, not {}", holds.type(),
                value.type());
    value = convert(value, i64);
    shown.push_back(value.rank() == 0 ? value : detail::stretch(value, holds.shape()));
  }
  graph::check(holds, message, shown);
}

Tensor take(const Operand& x, const Operand& indices, int axis) {
  Call call("take", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Val positions = checked_indices(call, indices, value.shape()[along]);

  Sizes picked(value.shape()), result(value.shape());
  picked[along] = positions.type().elements();
  result.insert(result.erase(result.begin() + along), positions.shape().begin(),
                positions.shape().end());
  positions = broadcast(reshape(positions, picked[along]), picked, along);
  return call.result(reshape(gather(value, positions, along), result));
}

Tensor take(const Operand& x, const Operand& indices) {
  CallSite site("take", x.location());
  return take(reshape(x, {-1}), indices, 0);
}

Tensor take_along_axis(const Operand& x, const Operand& indices, int axis) {
  Call call("take_along_axis", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Val positions = checked_indices(call, indices, value.shape()[along]);
  Sizes picked = common_lines(call, value, positions, along), source = picked;
  source[along] = value.shape()[along];
  value = detail::stretch(value, source);
  return call.result(gather(value, detail::stretch(positions, picked), along));
}

Tensor scatter(const Operand& x, const Operand& indices, const Operand& updates, int axis) {
  return apply_scatter("scatter", graph::Update::set, x, indices, updates, axis);
}

Tensor scatter_add(const Operand& x, const Operand& indices, const Operand& updates, int axis) {
  return apply_scatter("scatter_add", graph::Update::add, x, indices, updates, axis);
}

Tensor one_hot(const Operand& indices, const Dim& classes, DType dtype) {
  Call call("one_hot", indices);
  Tensor positions =
      call.result(checked_indices(call, indices, call.type(i64, {classes}).getShape()[0]));
  return cast(expand_dims(positions, -1) == arange(classes), dtype);
}

} // namespace ingot
