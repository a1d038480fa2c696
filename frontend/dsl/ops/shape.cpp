#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {

using detail::Access;
using detail::Call;
using graph::Val;

namespace {

/// Keeps the elements whose column compares so with their row plus `diagonal`.
Tensor triangle(const char* name, const Operand& x, const Dim& diagonal, graph::Comparison keeps) {
  Call call(name, x);
  Val value = value_of(call, x);
  if (value.rank() < 2)
    call.fail("needs at least two axes, not {}", value.type());
  Val row = call.b.iota(value.shape(), value.rank() - 2),
      column = call.b.iota(value.shape(), value.rank() - 1);
  Val limit = row + broadcast(value_as(call, diagonal, i64), value.shape(), {});
  return call.result(select(compare(keeps, column, limit), value, value.filled(0)));
}

} // namespace

Tensor reshape(const Operand& x, const Shape& shape) {
  Call call("reshape", x);
  Val value = value_of(call, x);
  Size count = value.type().elements();
  Sizes extents = Access::sizes(shape);
  if (llvm::count(extents, Size(-1)) > 1)
    call.fail("only one extent of {} can be -1", to_string(shape));
  if (Size* open = llvm::find(extents, Size(-1)); open != extents.end()) {
    *open = 1;
    if (product(extents) == 0)
      call.fail("the -1 in {} could be any extent", to_string(shape));
    *open = floor_div(count, product(extents));
  }
  call.b.check_type(value.type().with(extents));
  if (count != product(extents)) {
    if (!unify(call, count, product(extents)))
      call.fail("cannot reshape {} to {}", value.type(), to_string(shape));
    value = require_shape(reshape(value, count), product(extents));
  }
  return call.result(reshape(value, extents));
}

Tensor transpose(const Operand& x, const Axes& axes) {
  Call call("transpose", x);
  Val value = value_of(call, x);
  graph::Axes order = call.axes(axes, value.rank(), value.type());
  if (!Access::list(axes))
    std::ranges::reverse(order);
  return call.result(transpose(value, order));
}

Tensor broadcast_to(const Operand& x, const Shape& shape) {
  Call call("broadcast_to", x);
  Val value = value_of(call, x);
  llvm::ArrayRef<Size> extents = call.type(value.dtype(), shape).getShape();
  if (!can_stretch(call, value.shape(), extents))
    call.fail("cannot broadcast {} to {}", value.type(), to_string(shape));
  return call.result(detail::stretch(value, extents));
}

Tensor expand_dims(const Operand& x, const Axes& axes) {
  Call call("expand_dims", x);
  Val value = value_of(call, x);
  if (!Access::list(axes))
    call.fail("needs a list of axes");
  graph::Axes added = call.axes(axes, value.rank() + std::ssize(*Access::list(axes)), value.type());
  llvm::sort(added);
  Sizes extents(value.shape());
  for (int64_t axis : added)
    extents.insert(extents.begin() + axis, 1);
  return call.result(reshape(value, extents));
}

Tensor squeeze(const Operand& x, const Axes& axes) {
  Call call("squeeze", x);
  Val value = value_of(call, x);
  graph::Axes removed = call.axes(axes, value.rank(), value.type());
  if (!Access::list(axes))
    llvm::erase_if(removed, [&](int64_t axis) { return value.shape()[axis] != 1; });
  Sizes ones(value.shape());
  for (int64_t axis : removed) {
    if (!unify(call, ones[axis], 1))
      call.fail("axis {} of {} does not have the extent 1", axis, value.type());
    ones[axis] = 1;
  }
  value = require_shape(value, ones);
  return call.result(
      reshape(value, graph::pick(value.shape(), graph::other_axes(removed, value.rank()))));
}

Tensor tile(const Operand& x, const Shape& repeats) {
  Call call("tile", x);
  Val value = value_of(call, x);
  Sizes counts = Access::sizes(repeats), shape(value.shape());
  size_t rank = std::max(counts.size(), shape.size());
  counts.insert(counts.begin(), rank - counts.size(), 1);
  shape.insert(shape.begin(), rank - shape.size(), 1);
  // An axis at a time, which keeps the rank within its limit.
  for (size_t axis = 0; axis < rank; ++axis) {
    if (counts[axis] == 1)
      continue;
    Size outer = product(llvm::ArrayRef(shape).take_front(axis)),
         inner = product(llvm::ArrayRef(shape).drop_front(axis));
    value = broadcast(reshape(value, {outer, inner}), {outer, counts[axis], inner}, {0, 2});
    shape[axis] = shape[axis] * counts[axis];
  }
  return call.result(reshape(value, shape));
}

Tensor flip(const Operand& x, const Axes& axes) {
  Call call("flip", x);
  Val value = value_of(call, x);
  for (int64_t axis : call.axes(axes, value.rank(), value.type()))
    value = flip(value, axis);
  return call.result(value);
}

Tensor tril(const Operand& x, const Dim& diagonal) {
  return triangle("tril", x, diagonal, graph::Comparison::le);
}

Tensor triu(const Operand& x, const Dim& diagonal) {
  return triangle("triu", x, diagonal, graph::Comparison::ge);
}

} // namespace ingot
