#include "stdlib/support.h"

#include <ingot/nn/conv.h>

#include <algorithm>

namespace ingot::nn {
namespace {

std::int64_t fan_in(const Shape& shape) {
  Dim count = 1;
  for (std::size_t axis = 1; axis < shape.size(); ++axis)
    count = count * shape[axis];
  return *count.constant();
}

Variable declare_weight(const CallSite& site, std::size_t axes, bool transposed, const Scope& scope,
                        std::int64_t in, std::int64_t out, const PerAxis& window,
                        const ConvOptions& options) {
  if (options.groups < 1 || in % options.groups != 0 || out % options.groups != 0)
    site.fail(std::to_string(options.groups) + " groups do not divide " + std::to_string(in) +
              " and " + std::to_string(out) + " channels");
  if (window.values.size() != 1 && window.values.size() != axes)
    site.fail("needs a window of 1 or " + std::to_string(axes) + " extents");
  if (!transposed &&
      std::ranges::any_of(options.output_padding.values, [](auto v) { return v != 0; }))
    site.fail("only a transposed convolution takes output_padding");
  Shape shape{transposed ? in : out, (transposed ? out : in) / options.groups};
  for (std::size_t axis = 0; axis < axes; ++axis)
    shape.emplace_back(window.values[axis % window.values.size()]);
  return scope.parameter("weight", options.dtype, shape, within_root_of(fan_in(shape)));
}

} // namespace

Conv::Conv(int axes, bool transposed, const Scope& scope, std::int64_t in_channels,
           std::int64_t out_channels, const PerAxis& window, const ConvOptions& options,
           Location location)
    : weight(declare_weight(CallSite("nn::Conv", location), axes, transposed, scope, in_channels,
                            out_channels, window, options)),
      transposed_(transposed), options_(options) {
  if (options.bias)
    bias = declare("nn::Conv", location, scope, "bias", options.dtype, {out_channels},
                   within_root_of(fan_in(weight.shape())));
}

Tensor Conv::operator()(const Operand& x) const {
  CallSite site("nn::Conv (" + weight.name() + ")", x.location());
  std::optional<Operand> offset = bias;
  const ConvOptions& o = options_;
  if (transposed_)
    return conv_transpose(x, weight,
                          {.bias = offset,
                           .stride = o.stride,
                           .padding = o.padding,
                           .output_padding = o.output_padding,
                           .dilation = o.dilation,
                           .groups = o.groups});
  return conv(x, weight,
              {.bias = offset,
               .stride = o.stride,
               .padding = o.padding,
               .dilation = o.dilation,
               .groups = o.groups});
}

} // namespace ingot::nn
