// Positions are computed in floats, and in PyTorch's order, since their rounding picks the element.
#include "frontend/dsl/windows.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

/// `line` along one axis of a tensor that is otherwise shaped like `x`.
Val along(const Call& call, const Tensor& line, const Tensor& x, int axis) {
  Val values = call.value(line);
  Sizes shape(call.value(x).shape());
  shape[axis] = values.shape()[0];
  return broadcast(values, shape, axis);
}

Tensor pick(const Call& call, const Tensor& x, int axis, const Tensor& positions) {
  Tensor indices = minimum(positions, x.dim(axis) - 1);
  return call.result(gather(call.value(x), along(call, indices, x, axis), axis));
}

Tensor ratio(DType dtype, const Dim& a, const Dim& b) {
  Tensor numerator = cast(a, dtype);
  return numerator / cast(maximum(b, Dim(1)), dtype);
}

Tensor nearest(const Call& call, const Tensor& x, int axis, const Dim& count) {
  if (x.dtype() == f64)
    return pick(call, x, axis, floor_divide(arange(count) * x.dim(axis), count));
  Tensor index = cast(arange(count), f32);
  return pick(call, x, axis, cast(index * ratio(f32, x.dim(axis), count), i64));
}

Tensor linear(const Call& call, const Tensor& x, int axis, const Dim& count, bool align_corners) {
  Tensor index = cast(arange(count), x.dtype());
  int ends = align_corners ? 1 : 0;
  Tensor scale = ratio(x.dtype(), x.dim(axis) - ends, count - ends);
  Tensor position = align_corners ? index * scale : maximum((index + 0.5) * scale - 0.5, 0);
  Tensor below = cast(position, i64);
  Tensor share = call.result(along(call, position - floor(position), x, axis));
  Tensor first = pick(call, x, axis, below);
  first = first * (1 - share);
  return first + pick(call, x, axis, below + 1) * share;
}

} // namespace

Tensor resize(const Operand& x, const Shape& size, const ResizeOptions& options) {
  Call call("resize", x);
  Val given = value_of(call, x);
  llvm::ArrayRef<Size> from = spatial_extents(call, given), to = call.type(i64, size).getShape();
  if (from.size() != to.size())
    call.fail("cannot resize the {} spatial axes of {} to {}", from.size(), given.type(),
              to_string(size));
  bool is_linear = options.mode == ResizeMode::linear;
  if (options.align_corners && !is_linear)
    call.fail("align_corners needs the linear mode");

  DType dtype = is_linear ? detail::floating(given.dtype()) : given.dtype();
  Tensor y = call.result(convert(given, is_linear ? detail::working(dtype) : dtype));
  // The last axis goes first: only there does each element need a load of its own.
  for (int i = static_cast<int>(size.size()) - 1; i >= 0; --i) {
    if (from[i] == to[i])
      continue;
    require_at_most(call, min_size(to[i], 1), from[i],
                    "needs at least {} element along each axis, not {}");
    y = is_linear ? linear(call, y, i + 2, size[i], options.align_corners)
                  : nearest(call, y, i + 2, size[i]);
  }
  return cast(y, dtype);
}

} // namespace ingot
