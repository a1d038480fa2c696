#include "frontend/import/onnx/ops/windows.h"

namespace ingot::onnx {

Integers per_axis(const Call& call, const char* name, size_t count, std::int64_t least) {
  auto values = call.get<Integers>(name, Integers());
  if (values.empty())
    values.assign(count, least);
  call.require(
      values.size() == count &&
          std::ranges::all_of(values, [&](auto n) { return n >= least && n <= INT32_MAX; }),
      std::string(name) + " needs " + std::to_string(count) + " values of at least " +
          std::to_string(least));
  return values;
}

Integers kernel_of(const Call& call, const Tensor& weight) {
  std::optional<Integers> kernel = to_integers(extents(weight, 2));
  if (!kernel)
    call.fail("needs a window of constant extents, not " + weight.type_name());
  call.require(call.get<Integers>("kernel_shape", kernel) == *kernel,
               "kernel_shape is not that of " + weight.type_name());
  return *kernel;
}

Windows::Windows(const Call& call, Shape extents, Integers window)
    : input(std::move(extents)), kernel(std::move(window)),
      strides(per_axis(call, "strides", input.size(), 1)),
      dilations(per_axis(call, "dilations", input.size(), 1)) {
  call.require(kernel.size() == input.size() &&
                   std::ranges::all_of(kernel, [](auto n) { return n > 0 && n <= INT32_MAX; }),
               "a window of " + to_string(to_shape(kernel)) + " does not fit " + to_string(input));
  Integers pads = per_axis(call, "pads", 2 * input.size(), 0);
  std::string mode = call.choice("auto_pad", {"NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"});
  for (int axis = 0; axis < axes(); ++axis) {
    Dim total = mode == "NOTSET" ? pads[axis] + pads[axes() + axis] : 0;
    if (mode.starts_with("SAME")) {
      counts.push_back(ceil_divide(input[axis], strides[axis]));
      total = greatest((counts.back() - 1) * strides[axis] + reach(axis) - input[axis], 0);
    } else {
      Dim last_start = input[axis] + total - reach(axis);
      // A last window may overhang, but has to start before the input ends.
      if (call.flag("ceil_mode"))
        last_start = least(last_start + (strides[axis] - 1),
                           input[axis] + (mode == "NOTSET" ? pads[axis] : 0) - 1);
      counts.push_back(greatest(last_start / strides[axis] + 1, 0));
    }
    before.push_back(mode == "NOTSET" ? pads[axis] : (total + (mode == "SAME_LOWER" ? 1 : 0)) / 2);
    after.push_back(total - before.back());
  }
}

Tensor Windows::fitted(Tensor x, const std::optional<Tensor>& fill) const {
  for (int axis = 0; axis < axes(); ++axis)
    x = pad_or_crop(x, axis + 2,
                    {before[axis],
                     (counts[axis] - 1) * strides[axis] + reach(axis) - input[axis] - before[axis]},
                    fill);
  return x;
}

Tensors Windows::coordinates() const {
  Tensors found(axes());
  Tensor tap = expand_dims(arange(product(to_shape(kernel))), 1), window = arange(product(counts));
  for (int axis = axes() - 1; axis >= 0; --axis) {
    found[axis] = (window % counts[axis]) * strides[axis] - before[axis] +
                  (tap % kernel[axis]) * dilations[axis];
    window = floor_divide(window, counts[axis]);
    tap = floor_divide(tap, kernel[axis]);
  }
  return found;
}

Tensor positions_within(const Tensors& coordinates, const Shape& shape) {
  Tensor flat = zeros(i64, {}), inside = ones(boolean, {});
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    inside = inside & (coordinates[axis] >= 0) & (coordinates[axis] < shape[axis]);
    flat = flat * shape[axis] + coordinates[axis];
  }
  return where(inside, flat, -1);
}

} // namespace ingot::onnx
