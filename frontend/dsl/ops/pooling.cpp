#include "frontend/dsl/windows.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using detail::Windows;
using graph::Val;

template <typename Options>
Windows pooling_windows(const Call& call, Val x, const PerAxis& window, const Options& options,
                        const PerAxis& dilation) {
  detail::Integers taps = per_axis(call, x, "window", window, 1);
  Windows windows(call, x, Sizes(taps.begin(), taps.end()), detail::or_else(options.stride, window),
                  options.padding, options.padding_after, dilation);
  for (auto [count, before, after] : llvm::zip(taps, windows.before, windows.after))
    if (std::max(before, after) > count / 2)
      call.fail("a padding of {} is more than half a window of {}", std::max(before, after), count);
  return windows;
}

/// How many taps of each window along an axis lie in [low, high).
Tensor taps_within(const Windows& windows, size_t axis, const Size& count, const Size& low,
                   const Size& high) {
  Tensor start = arange(Access::dim(count)) * windows.strides[axis] - windows.before[axis];
  Tensor end = minimum(start + Access::dim(windows.taps[axis]), Access::dim(high));
  return end - maximum(start, Access::dim(low));
}

} // namespace

Tensor max_pool(const Operand& x, const PerAxis& window, const MaxPoolOptions& options) {
  Call call("max_pool", x);
  Val value = value_of(call, x);
  Windows windows = pooling_windows(call, value, window, options, options.dilation);
  return call.result(call.b.create<graph::MaxPoolOp>(
      value.type().with(windows.count(call, value, options.ceil_mode)), /*positions=*/false, value,
      per_axis(call, value, "window", window, 1), windows.strides, windows.dilations,
      windows.before));
}

Tensor avg_pool(const Operand& x, const PerAxis& window, const AvgPoolOptions& options) {
  Call call("avg_pool", x);
  Val given = value_of(call, x);
  Windows windows = pooling_windows(call, given, window, options, 1);
  Sizes shape = windows.count(call, given, options.ceil_mode);
  DType dtype = detail::floating(given.dtype()), inner = detail::working(dtype);

  // The sums are a convolution of each channel with ones.
  Size channels = shape[1];
  Sizes filter{channels, 1};
  llvm::append_range(filter, windows.taps);
  Val value = convert(given, inner), ones = call.b.full(call.b.type(inner, filter), 1);
  Tensor sums = call.result(call.b.create<graph::ConvolveOp>(
      value.type().with(shape), graph::Part::output, value, ones, channels, windows.strides,
      windows.dilations, windows.before));
  if (options.count_include_pad && !options.ceil_mode)
    return cast(sums / Access::dim(product(windows.taps)), dtype);

  Tensor counts = full(inner, {}, 1);
  for (auto [axis, extent] : llvm::enumerate(spatial_extents(call, given))) {
    Size low = options.count_include_pad ? -windows.before[axis] : 0;
    Size high = options.count_include_pad ? extent + windows.after[axis] : extent;
    Tensor along = cast(taps_within(windows, axis, shape[axis + 2], low, high), inner);
    counts = expand_dims(counts, -1) * along;
  }
  return cast(sums / counts, dtype);
}

} // namespace ingot
