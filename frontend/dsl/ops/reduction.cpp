#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Reduction;
using graph::Val;

Val reduce_axes(const Call& call, Reduction kind, Val x, const Axes& axes, bool keepdims) {
  graph::Axes sorted = call.axes(axes, x.rank(), x.type());
  llvm::sort(sorted);
  Sizes kept(x.shape());
  for (int64_t axis : sorted)
    kept[axis] = 1;
  Val result = reduce(kind, x, sorted);
  return keepdims ? reshape(result, kept) : result;
}

Tensor apply(Reduction kind, const Operand& x, const Axes& axes, bool keepdims) {
  Call call(stringifyReduction(kind).str(), x);
  Val value = value_of(call, x);
  // As in NumPy, sums and products of integers have 64 bits.
  if ((kind == Reduction::sum || kind == Reduction::prod) && !is_floating(value.dtype()))
    value = convert(value, graph::is_unsigned(value.dtype()) ? u64 : i64);
  return call.result(reduce_axes(call, kind, value, axes, keepdims));
}

Val as_floats(const Call& call, const Operand& x) {
  return value_as(call, x, detail::floating(common_dtype(call, &x)));
}

template <typename Op>
Tensor along_axis(const char* name, const Operand& x, int axis) {
  Call call(name, x);
  Val value = as_floats(call, x);
  return call.result(
      call.b.create<Op>(value.type(), value, call.axis(axis, value.rank(), value.type())));
}

} // namespace

Tensor sum(const Operand& x, const Axes& axes, bool keepdims) {
  return apply(Reduction::sum, x, axes, keepdims);
}
Tensor prod(const Operand& x, const Axes& axes, bool keepdims) {
  return apply(Reduction::prod, x, axes, keepdims);
}
Tensor max(const Operand& x, const Axes& axes, bool keepdims) {
  return apply(Reduction::max, x, axes, keepdims);
}
Tensor min(const Operand& x, const Axes& axes, bool keepdims) {
  return apply(Reduction::min, x, axes, keepdims);
}

Tensor mean(const Operand& x, const Axes& axes, bool keepdims) {
  Call call("mean", x);
  Val value = as_floats(call, x);
  Size count = product(graph::pick(value.shape(), call.axes(axes, value.rank(), value.type())));
  Val total = reduce_axes(call, Reduction::sum, value, axes, keepdims);
  return call.result(total /
                     broadcast(convert(call.b.size(count), value.dtype()), total.shape(), {}));
}

Tensor softmax(const Operand& x, int axis) {
  return along_axis<graph::SoftmaxOp>("softmax", x, axis);
}

Tensor log_softmax(const Operand& x, int axis) {
  return along_axis<graph::LogSoftmaxOp>("log_softmax", x, axis);
}

} // namespace ingot
