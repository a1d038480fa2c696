// Operators that reduce windows.
#include "frontend/import/onnx/ops/windows.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

Windows windows_of(C c) {
  return {c, extents(c.ranked(0, 3, 5), 2), c.get<Integers>("kernel_shape")};
}

/// Gives the DSL's pools the padding, if they can take it.
template <typename Options>
bool set_padding(C c, const Windows& windows, Options& options) {
  std::optional<Integers> before = to_integers(windows.before), after = to_integers(windows.after);
  if (!before || !after)
    return false;
  for (int axis = 0; axis < windows.axes(); ++axis)
    if (std::max((*before)[axis], (*after)[axis]) > windows.kernel[axis] / 2)
      return false;
  options.padding = *before;
  options.padding_after = *after;
  options.ceil_mode =
      c.flag("ceil_mode") && !c.get<std::string>("auto_pad", "").starts_with("SAME");
  return true;
}

/// Of the first maximum of each window, in the whole flattened input.
Tensor positions_of_maxima(C c, const Windows& windows, const Tensor& x, const Tensor& maxima) {
  Dim planes = product(extents(x, 0, 2)), pixels = product(windows.input);
  Tensors coordinates = windows.coordinates();
  Tensor positions = positions_within(coordinates, windows.input);
  Tensor taps = take(reshape(x, {planes, pixels}), positions, 1);
  Tensor best =
      argmax((positions >= 0) &
                 ((taps == reshape(maxima, {planes, 1, product(windows.counts)})) | isnan(taps)),
             1, true);
  if (c.flag("storage_order"))
    positions = positions_within({coordinates.rbegin(), coordinates.rend()},
                                 {windows.input.rbegin(), windows.input.rend()});
  return reshape(take_along_axis(expand_dims(positions, 0), best, 1) +
                     along(arange(planes) * pixels, 0, 3),
                 maxima.shape());
}

Tensors maximum_pool(C c) {
  Windows windows = windows_of(c);
  MaxPoolOptions options{.stride = windows.strides, .dilation = windows.dilations};
  Tensor x = c[0], padded = set_padding(c, windows, options)
                                ? x
                                : windows.fitted(x, cast(-INFINITY, x.dtype()));
  Tensor y = max_pool(padded, windows.kernel, options);
  return c.wants(1) ? Tensors{y, positions_of_maxima(c, windows, x, y)} : Tensors{y};
}

Tensor window_sums(const Windows& windows, const Tensor& x) {
  Tensor padded = windows.fitted(x),
         planes = reshape(padded, Shape{product(extents(x, 0, 2)), 1} + extents(padded, 2));
  Tensor sums = conv(planes, ones(x.dtype(), Shape{1, 1} + to_shape(windows.kernel)),
                     {.stride = windows.strides, .dilation = windows.dilations});
  return reshape(sums, extents(x, 0, 2) + extents(sums, 2));
}

Tensor average_pool(C c) {
  Windows windows = windows_of(c);
  AvgPoolOptions options{.stride = windows.strides,
                         .count_include_pad = c.flag("count_include_pad")};
  if (std::ranges::max(windows.dilations) == 1 && set_padding(c, windows, options))
    return avg_pool(c[0], windows.kernel, options);
  Tensor x = widened(c[0]), sums = window_sums(windows, x);
  Tensors coordinates = windows.coordinates();
  Shape counted = windows.input;
  for (int axis = 0; options.count_include_pad && axis < windows.axes(); ++axis) {
    coordinates[axis] = coordinates[axis] + windows.before[axis];
    counted[axis] = windows.before[axis] + counted[axis] + windows.after[axis];
  }
  Tensor counts = sum(cast(positions_within(coordinates, counted) >= 0, x.dtype()), 0);
  return cast(sums / reshape(counts, windows.counts), c[0].dtype());
}

Tensor norm_pool(C c) {
  auto p = static_cast<double>(c.positive("p", 2));
  return cast(pow(window_sums(windows_of(c), pow(abs(widened(c[0])), p)), 1 / p), c[0].dtype());
}

Tensor unpool(C c) {
  Windows windows = windows_of(c);
  Tensor x = c[0];
  Shape shape = extents(x, 0, 2);
  for (int axis = 0; axis < windows.axes(); ++axis)
    shape.push_back((windows.input[axis] - 1) * windows.strides[axis] + windows.kernel[axis] -
                    windows.before[axis] - windows.after[axis]);
  shape = c.has(2) ? c.sizes(2) : shape;
  Dim count = product(x.shape());
  return reshape(
      scatter(zeros(x.dtype(), {product(shape)}), reshape(c[1], {count}), reshape(x, {count}), 0),
      shape);
}

std::vector<int> spatial_axes(C c) {
  std::vector<int> axes = c.axes({}, c.ranked(0, 2, max_rank).rank());
  return {axes.begin() + 2, axes.end()};
}

} // namespace

Operators pooling_operators() {
  return {{"MaxPool", 1, maximum_pool},
          {"AveragePool", 7, average_pool},
          {"LpPool", 2, norm_pool},
          {"MaxUnpool", 9, unpool, {2}},
          {"GlobalMaxPool", 1, [](C c) { return max(c[0], spatial_axes(c), true); }},
          {"GlobalAveragePool", 1, [](C c) { return mean(c[0], spatial_axes(c), true); }},
          {"GlobalLpPool", 2, [](C c) {
             return norm(c[0], spatial_axes(c), true, static_cast<double>(c.positive("p", 2)));
           }}};
}

} // namespace ingot::onnx
