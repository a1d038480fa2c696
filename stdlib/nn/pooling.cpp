#include "stdlib/support.h"

#include <ingot/nn/pooling.h>

namespace ingot::nn {
namespace {

Shape for_each_axis(const CallSite& site, const Tensor& x, const PerAxis& numbers) {
  auto count = std::ssize(numbers.values);
  if (x.rank() < 3 || (count != 1 && count != x.rank() - 2))
    site.fail("has " + std::to_string(count) + " numbers for the spatial axes of " + x.type_name());
  Shape each;
  for (int axis = 0; axis < x.rank() - 2; ++axis)
    each.emplace_back(numbers.values[axis % count]);
  return each;
}

/// `pool` gets lines [..., 1, in], and which elements each window holds, [out, in].
Tensor pool_each_axis(const CallSite& site, Tensor x, const PerAxis& size,
                      Tensor (*pool)(const Tensor& lines, const Tensor& inside)) {
  Shape extents = for_each_axis(site, x, size);
  // The last axis is pooled and then moved to the front of the spatial ones, until all have been.
  std::vector<int> rotation{0, 1, x.rank() - 1};
  for (int axis = 2; axis < x.rank() - 1; ++axis)
    rotation.push_back(axis);
  for (const Dim& out : Shape(extents.rbegin(), extents.rend())) {
    Dim in = x.dim(-1);
    Tensor start = expand_dims(arange(out) * in, 1), i = arange(in) * out;
    x = transpose(pool(expand_dims(x, -2), (i + out > start) & (i < start + in)), rotation);
  }
  return x;
}

} // namespace

void detail::require_spatial_axes(const Operand& x, int count) {
  if (x.tensor().rank() != count + 2)
    CallSite("nn::Pool" + std::to_string(count) + "d", x.location())
        .fail("needs a batch, channels and " + std::to_string(count) + " spatial axes, not " +
              x.tensor().type_name());
}

Tensor AdaptiveAvgPool::operator()(const Operand& x) const {
  CallSite site("nn::AdaptiveAvgPool", x.location());
  return narrowed(pool_each_axis(site, widened(x), size_,
                                 [](const Tensor& lines, const Tensor& inside) {
                                   return sum(where(inside, lines, 0), -1) / sum(inside, -1);
                                 }),
                  x);
}

Tensor AdaptiveMaxPool::operator()(const Operand& x) const {
  CallSite site("nn::AdaptiveMaxPool", x.location());
  return pool_each_axis(site, x.tensor(), size_, [](const Tensor& lines, const Tensor& inside) {
    // Unlike max, this gives the gradient to the first of tied elements.
    Tensor windows = where(inside, lines, -HUGE_VAL);
    Tensor wins = inside & ((windows == max(windows, -1, true)) | isnan(windows));
    return squeeze(take_along_axis(windows, argmax(wins, -1, true), -1), -1);
  });
}

Tensor Upsample::operator()(const Operand& x) const {
  CallSite site("nn::Upsample", x.location());
  Shape size = for_each_axis(site, x.tensor(), factor_);
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    size[axis] = size[axis] * x.tensor().shape()[axis + 2];
  return resize(x, size, options_);
}

} // namespace ingot::nn
