// Operators on integers that stand for scaled reals.
#include "frontend/import/onnx/ops/windows.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

/// A scale or a zero point: for the whole tensor, for each position of an axis, or for blocks.
Tensor spread(C c, int input) {
  Tensor given = c[input];
  Shape shape = c.value(0).shape();
  if (product(given.shape()) == 1)
    return reshape(given, {});
  int rank = static_cast<int>(shape.size()), axis = c.axis("axis", 1, rank);
  if (c.integer("block_size", 0) == 0)
    return along(c.ranked(input, 1), axis, rank);
  return take(given, floor_divide(arange(shape[axis]), c.positive("block_size")), axis);
}

/// Rounds halves to even, and saturates.
Tensor rounded(const Tensor& scaled, const Tensor& zero) {
  return cast(round(widened(scaled)) + zero, zero.dtype());
}

Tensor quantise(C c) {
  Tensor scale = spread(c, 1);
  DType precision = c.dtype("precision", is_floating(scale.dtype()) ? scale.dtype() : f32);
  Tensor y = rounded(cast(c[0], precision) / cast(scale, precision),
                     c.has(2) ? spread(c, 2) : zeros(c.dtype("output_dtype", u8), {}));
  Element element{c.integer("output_dtype", 0)};
  if (c.has(2))
    if (const std::optional<Stored>& zero =
            c.evaluation.network.model.slots[c.node.inputs[2]].stored)
      element = zero->element;
  if (element.narrow_bits() == 0)
    return y;
  int count = 1 << element.narrow_bits(), low = y.dtype() == i8 ? -count / 2 : 0;
  return clip(y, low, low + count - 1);
}

Tensor dequantise(C c) {
  Tensor scale = spread(c, 1), x = cast(c[0], i32);
  return cast((c.has(2) ? x - spread(c, 2) : x) * widened(scale),
              c.dtype("output_dtype", scale.dtype()));
}

Tensors quantise_by_range(C c) {
  Tensor x = widened(c[0]), low = minimum(min(x), 0), high = maximum(max(x), 0);
  Tensor scale = where(high == low, 1, (high - low) / 255), zero = cast(round(-low / scale), u8);
  return {rounded(x / scale, zero), cast(scale, c[0].dtype()), zero};
}

/// A scale or zero point whose one axis, if it has one, is followed by `trailing` others.
Tensor per_line(C c, int input, int trailing) {
  Tensor given = c[input];
  return product(given.shape()) == 1 ? reshape(given, {})
         : given.rank() == 1         ? along(given, 0, trailing + 1)
                                     : given;
}

Tensor centred(C c, int input, int zero, int trailing) {
  Tensor x = cast(c[input], i32);
  return c.has(zero) ? x - per_line(c, zero, trailing) : x;
}

Tensor integer_convolution(C c, int x_zero, int weight, int weight_zero, int bias) {
  int rank = c.ranked(0, 3, 5).rank();
  c.ranked(weight, rank);
  return convolve(c, centred(c, 0, x_zero, 0), centred(c, weight, weight_zero, rank - 1),
                  c.has(bias) ? std::optional<Operand>(c[bias]) : std::nullopt);
}

/// `a` and `b` are the operands' scales.
Tensor requantised(const Tensor& sums, const Tensor& a, const Tensor& b, const Tensor& scale,
                   const Tensor& zero) {
  return rounded(cast(sums, f32) * (widened(a) * b / scale), zero);
}

Tensor quantised_product(C c) {
  return requantised(matmul(centred(c, 0, 2, 1), centred(c, 3, 5, 0)), per_line(c, 1, 1),
                     per_line(c, 4, 0), per_line(c, 6, 1), per_line(c, 7, 1));
}

Tensor quantised_convolution(C c) {
  Tensor sums = integer_convolution(c, 2, 3, 5, 8);
  return requantised(sums, c.scalar(1), per_line(c, 4, sums.rank() - 2), c.scalar(6), c.scalar(7));
}

} // namespace

Operators quantising_operators() {
  return {
      {"QuantizeLinear", 10, quantise},
      {"DequantizeLinear", 10, dequantise},
      {"DynamicQuantizeLinear", 11, quantise_by_range},
      {"MatMulInteger", 10, [](C c) { return matmul(centred(c, 0, 2, 1), centred(c, 1, 3, 0)); }},
      {"ConvInteger", 10, [](C c) { return integer_convolution(c, 2, 1, 3, 4); }},
      {"QLinearMatMul", 10, quantised_product},
      {"QLinearConv", 10, quantised_convolution}};
}

} // namespace ingot::onnx
