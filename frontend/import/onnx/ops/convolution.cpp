// Convolutions, their transpose, and the sum of windows back into an image.
#include "frontend/import/onnx/ops/windows.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

std::optional<Operand> bias_of(C c) {
  return c.has(2) ? std::optional<Operand>(c[2]) : std::nullopt;
}

Tensor transposed_convolution(C c) {
  Tensor x = c.ranked(0, 3, 5), weight = c.ranked(1, x.rank());
  Windows windows(c, extents(x, 2), kernel_of(c, weight));
  Integers extra = per_axis(c, "output_padding", windows.axes(), 0);
  std::string mode = c.get<std::string>("auto_pad", "NOTSET");
  const auto* wanted = c.find<Integers>("output_shape");
  c.require(!wanted || std::ssize(*wanted) >= windows.axes(),
            "output_shape needs an extent for each spatial axis");

  bool is_plain = true;
  for (int axis = 0; axis < windows.axes(); ++axis) {
    if (wanted || mode.starts_with("SAME")) {
      Dim extent = wanted ? (*wanted)[wanted->size() - windows.axes() + axis]
                          : windows.input[axis] * windows.strides[axis];
      Dim total = (windows.input[axis] - 1) * windows.strides[axis] + windows.reach(axis) +
                  extra[axis] - extent;
      windows.before[axis] = greatest(total + (mode == "SAME_UPPER" ? 0 : 1), 0) / 2;
      windows.after[axis] = total - windows.before[axis];
    }
    is_plain = is_plain && windows.after[axis].constant() >= 0 && windows.before[axis].constant() &&
               extra[axis] < windows.strides[axis];
  }
  ConvTransposeOptions options{
      .stride = windows.strides, .dilation = windows.dilations, .groups = c.positive("group", 1)};
  if (is_plain) {
    options.bias = bias_of(c);
    options.padding = to_integers(windows.before).value();
    options.padding_after = to_integers(windows.after).value();
    options.output_padding = extra;
    return conv_transpose(x, weight, options);
  }
  Tensor y = conv_transpose(x, weight, options);
  for (int axis = 0; axis < windows.axes(); ++axis)
    y = pad_or_crop(y, axis + 2, {0 - windows.before[axis], extra[axis] - windows.after[axis]});
  return c.has(2) ? y + along(c.ranked(2, 1), 1, y.rank()) : y;
}

Tensor columns_to_image(C c) {
  Tensor columns = c.ranked(0, 3);
  Windows windows(c, c.sizes(1), c.integers(2));
  Dim taps = product(to_shape(windows.kernel)), channels = columns.dim(1) / taps,
      count = taps * product(windows.counts), pixels = product(windows.input);
  Shape outer{columns.dim(0), channels};
  // What falls on the padding goes to one spare element at the end.
  Tensor positions = reshape(positions_within(windows.coordinates(), windows.input), {1, 1, count});
  Tensor sums = scatter_add(zeros(columns.dtype(), outer + Shape{pixels + 1}), positions,
                            reshape(columns, outer + Shape{count}), 2);
  return reshape(slice(sums, 2, {.stop = pixels}), outer + windows.input);
}

} // namespace

Tensor convolve(C c, const Tensor& x, const Tensor& weight, const std::optional<Operand>& bias) {
  Windows windows(c, extents(x, 2), kernel_of(c, weight));
  ConvOptions options{.bias = bias,
                      .stride = windows.strides,
                      .dilation = windows.dilations,
                      .groups = c.positive("group", 1)};
  std::optional<Integers> before = to_integers(windows.before), after = to_integers(windows.after);
  if (!before || !after)
    return conv(windows.fitted(x), weight, options);
  options.padding = *before;
  options.padding_after = *after;
  return conv(x, weight, options);
}

Operators convolution_operators() {
  return {{"Conv", 1,
           [](C c) { return convolve(c, c.ranked(0, 3, 5), c.ranked(1, 3, 5), bias_of(c)); }},
          {"ConvTranspose", 1, transposed_convolution},
          {"Col2Im", 18, columns_to_image, {1, 2}}};
}

} // namespace ingot::onnx
