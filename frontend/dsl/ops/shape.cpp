#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {

using detail::Access;
using detail::Call;
using graph::Val;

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
  bool fits = value.rank() <= std::ssize(extents);
  for (auto [from, to] : llvm::zip(llvm::reverse(value.shape()), llvm::reverse(extents)))
    fits = fits && (from == 1 || unify(call, from, to));
  if (!fits)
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

} // namespace ingot
