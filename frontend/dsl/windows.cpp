#include "frontend/dsl/windows.h"

namespace ingot::detail {

llvm::ArrayRef<Size> spatial_extents(const Call& call, Val x) {
  if (x.rank() < 3 || x.rank() > 5)
    call.fail("needs a batch, channels and 1 to 3 spatial axes, not {}", x.type());
  return x.shape().drop_front(2);
}

Integers per_axis(const Call& call, Val x, const char* name, const PerAxis& given, int64_t least) {
  size_t axes = spatial_extents(call, x).size();
  if (given.values.size() != 1 && given.values.size() != axes)
    call.fail("{} has {} values, but {} has {} spatial axes", name, given.values.size(), x.type(),
              axes);
  for (int64_t value : given.values)
    if (value < least)
      call.fail("{} must be at least {}, not {}", name, least, value);
  return given.values.size() == 1 ? Integers(axes, given.values.front())
                                  : Integers(given.values.begin(), given.values.end());
}

Size at_least_zero(const Call& call, const Size& extent) {
  return call.range(extent).min >= 0 ? extent : max_size(extent, 0);
}

Windows::Windows(const Call& call, Val x, llvm::ArrayRef<Size> taps, const PerAxis& stride,
                 const PerAxis& padding, const PerAxis& padding_after, const PerAxis& dilation)
    : taps(taps), strides(per_axis(call, x, "stride", stride, 1)),
      before(per_axis(call, x, "padding", padding, 0)),
      after(per_axis(call, x, "padding_after", or_else(padding_after, padding), 0)),
      dilations(per_axis(call, x, "dilation", dilation, 1)) {}

Sizes Windows::count(const Call& call, Val x, bool ceil_mode) const {
  Sizes shape(x.shape().take_front(2));
  for (auto [axis, extent] : llvm::enumerate(spatial_extents(call, x))) {
    Size padded = extent + before[axis] + after[axis];
    Size last_start = padded - reach(axis);
    if (ceil_mode)
      last_start = min_size(last_start + (strides[axis] - 1), extent + (before[axis] - 1));
    if (extent != 0 && call.range(last_start).max < 0)
      call.fail("a window of {} does not fit axis {} of {}, which is {} with its padding",
                reach(axis), axis + 2, x.type(), padded);
    shape.push_back(at_least_zero(call, floor_div(last_start, strides[axis]) + 1));
  }
  return shape;
}

} // namespace ingot::detail
