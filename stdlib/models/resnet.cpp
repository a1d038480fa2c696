#include <ingot/models/resnet.h>
#include <ingot/nn/conv.h>
#include <ingot/nn/norms.h>
#include <ingot/nn/pooling.h>

namespace ingot::models {
namespace {

nn::Layer convolution(const Scope& scope, std::int64_t in, std::int64_t out, int window, int stride,
                      const ResNetConfig& c) {
  return nn::Sequential{
      nn::Conv2d(scope / "convolution", in, out, window,
                 {.stride = stride, .padding = window / 2, .bias = false, .dtype = c.dtype}),
      nn::BatchNorm2d(scope / "normalization", out, {.dtype = c.dtype})};
}

nn::Layer block(const Scope& scope, std::int64_t in, std::int64_t out, int stride,
                const ResNetConfig& c) {
  nn::Sequential shortcut, path;
  if (in != out || stride != 1)
    shortcut.layers = {convolution(scope / "shortcut", in, out, 1, stride, c)};
  if (c.bottleneck)
    path.layers = {
        convolution(scope / "layer.0", in, out / 4, 1, c.downsample_in_bottleneck ? stride : 1, c),
        c.activation,
        convolution(scope / "layer.1", out / 4, out / 4, 3, c.downsample_in_bottleneck ? 1 : stride,
                    c),
        c.activation, convolution(scope / "layer.2", out / 4, out, 1, 1, c)};
  else
    path.layers = {convolution(scope / "layer.0", in, out, 3, stride, c), c.activation,
                   convolution(scope / "layer.1", out, out, 3, 1, c)};
  return [=](Tensor x, nn::Mode mode) {
    Tensor kept = shortcut(x, mode);
    return c.activation(path(x, mode) + kept);
  };
}

} // namespace

ResNet::ResNet(const Scope& scope, const ResNetConfig& c, Location location) {
  CallSite site("models::ResNet", location);
  if (c.widths.size() != c.depths.size())
    site.fail("needs as many widths as depths");
  layers = {convolution(scope / "embedder.embedder", c.channels, c.stem_width, 7, 2, c),
            c.activation, nn::MaxPool(3, {.stride = 2, .padding = 1})};
  std::int64_t width = c.stem_width;
  for (int stage = 0; stage < std::ssize(c.widths); ++stage) {
    for (int i = 0; i < c.depths[stage]; ++i) {
      int stride = i == 0 && (stage > 0 || c.downsample_in_first_stage) ? 2 : 1;
      layers.push_back(block(scope / "encoder.stages" / stage / "layers" / i, width,
                             c.widths[stage], stride, c));
      width = c.widths[stage];
    }
  }
}

} // namespace ingot::models
