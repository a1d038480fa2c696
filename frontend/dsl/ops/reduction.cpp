#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

#include <cmath>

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

/// As in NumPy, sums and products of integers have 64 bits.
Val widened(Val x) {
  return is_floating(x.dtype()) ? x : convert(x, graph::is_unsigned(x.dtype()) ? u64 : i64);
}

Tensor apply(Reduction kind, const Operand& x, const Axes& axes, bool keepdims) {
  Call call(stringifyReduction(kind).str(), x);
  Val value = value_of(call, x);
  if (kind == Reduction::sum || kind == Reduction::prod)
    value = widened(value);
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

/// Applies a formula to `x` as f32 or f64, and rounds only its result.
Tensor in_floats(const char* name, const Operand& x,
                 llvm::function_ref<Tensor(const Call&, Tensor)> formula) {
  Call call(name, x);
  Val value = as_floats(call, x);
  return cast(formula(call, call.result(convert(value, detail::working(value.dtype())))),
              value.dtype());
}

Tensor norm_of(const Tensor& x, const Axes& axes, bool keepdims, double order) {
  if (std::isinf(order))
    return order > 0 ? maximum(max(abs(x), axes, keepdims), 0) : min(abs(x), axes, keepdims);
  if (order == 0)
    return sum(cast(x != 0, x.dtype()), axes, keepdims);
  if (order == 1)
    return sum(abs(x), axes, keepdims);
  // A root has no slope at 0, where PyTorch gives the gradient 0.
  Tensor size = order < 1 ? where(x == 0, 0, abs(x)) : abs(x);
  Tensor total = sum(order == 2 ? x * x : pow(size, order), axes, keepdims);
  Tensor vanishes = total == 0;
  Tensor safe = where(vanishes, 1, total);
  return where(vanishes, order > 0 ? 0 : HUGE_VAL, order == 2 ? sqrt(safe) : pow(safe, 1 / order));
}

Dim count_along(const Call& call, const Tensor& x, const Axes& axes) {
  Val value = call.value(x);
  return detail::Access::dim(
      product(graph::pick(value.shape(), call.axes(axes, value.rank(), value.type()))));
}

Tensor first_extreme(const char* name, Reduction kind, const Operand& x, const Axes& axes,
                     bool keepdims) {
  Call call(name, x);
  Val value = value_of(call, x);
  graph::Axes sorted = call.axes(axes, value.rank(), value.type());
  llvm::sort(sorted);
  Sizes line = graph::pick(value.shape(), sorted);
  Val position = broadcast(reshape(call.b.iota(product(line), 0), line), value.shape(), sorted);
  Val is_nan = compare(graph::Comparison::ne, value, value);
  Val chosen = is_nan | equal(value, reduce_in_place(kind, value, sorted));
  Val nowhere = broadcast(call.b.integer(i64, INT64_MAX), value.shape(), {});
  Tensor first = call.result(
      reduce_axes(call, Reduction::min, select(chosen, position, nowhere), axes, keepdims));
  return call.range(product(line)).min > 0 ? first : where(first == INT64_MAX, 0, first);
}

Tensor running(const char* name, const Operand& x, std::optional<int> axis,
               Val (*build)(Val, int64_t)) {
  Call call(name, x);
  Val value = widened(value_of(call, x));
  if (!axis)
    value = reshape(value, value.type().elements());
  return call.result(build(value, call.axis(axis.value_or(0), value.rank(), value.type())));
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
  return in_floats("mean", x, [&](const Call& call, Tensor value) {
    Dim count = count_along(call, value, axes);
    return sum(value, axes, keepdims) / count;
  });
}

Tensor var(const Operand& x, const Axes& axes, bool keepdims, double ddof) {
  return in_floats("var", x, [&](const Call& call, Tensor value) {
    Tensor count = cast(count_along(call, value, axes), value.dtype());
    Tensor centred = value - mean(value, axes, /*keepdims=*/true);
    return sum(centred * centred, axes, keepdims) / maximum(count - ddof, 0);
  });
}

Tensor norm(const Operand& x, const Axes& axes, bool keepdims, double order) {
  return in_floats(
      "norm", x, [&](const Call&, Tensor value) { return norm_of(value, axes, keepdims, order); });
}

Tensor logsumexp(const Operand& x, const Axes& axes, bool keepdims) {
  return in_floats("logsumexp", x, [&](const Call&, Tensor value) {
    // Any finite shift gives the same result; an infinite one would give NaN.
    Tensor peak = stop_gradient(max(value, axes, /*keepdims=*/true));
    peak = where(abs(peak) < HUGE_VAL, peak, 0);
    Tensor total = sum(exp(value - peak), axes, keepdims);
    return log(total) + reshape(peak, total.shape());
  });
}

Tensor any(const Operand& x, const Axes& axes, bool keepdims) {
  CallSite site("any", x.location());
  return max(cast(x, boolean), axes, keepdims);
}

Tensor all(const Operand& x, const Axes& axes, bool keepdims) {
  CallSite site("all", x.location());
  return min(cast(x, boolean), axes, keepdims);
}

Tensor argmax(const Operand& x, const Axes& axes, bool keepdims) {
  return first_extreme("argmax", Reduction::max, x, axes, keepdims);
}

Tensor argmin(const Operand& x, const Axes& axes, bool keepdims) {
  return first_extreme("argmin", Reduction::min, x, axes, keepdims);
}

Tensor cumsum(const Operand& x, std::optional<int> axis) {
  return running("cumsum", x, axis,
                 [](Val terms, int64_t along) { return cumulate(terms.filled(1), terms, along); });
}

Tensor cumprod(const Operand& x, std::optional<int> axis) {
  return running("cumprod", x, axis, graph::running_product);
}

Tensor softmax(const Operand& x, int axis) {
  return along_axis<graph::SoftmaxOp>("softmax", x, axis);
}

Tensor log_softmax(const Operand& x, int axis) {
  return along_axis<graph::LogSoftmaxOp>("log_softmax", x, axis);
}

} // namespace ingot
