#include "stdlib/models/config.h"

#include <ingot/models/convnet.h>
#include <ingot/models/mlp.h>
#include <ingot/nn/conv.h>
#include <ingot/nn/norms.h>
#include <ingot/nn/pooling.h>

namespace ingot::models {
namespace {

/// What the stages leave of an image.
std::int64_t count_features(const CallSite& site, const ConvNetConfig& c) {
  std::int64_t height = c.image_height, width = c.image_width;
  for (std::size_t stage = 0; stage < c.widths.size(); ++stage) {
    height /= 2;
    width /= 2;
  }
  if (height == 0 || width == 0)
    site.fail("images of " + to_string({c.image_height, c.image_width}) + " cannot be halved " +
              std::to_string(c.widths.size()) + " times");
  return *(Dim(c.widths.back()) * height * width).constant();
}

} // namespace

ConvNet::ConvNet(const Scope& scope, const ConvNetConfig& c, Location location)
    : image_{c.channels, c.image_height, c.image_width} {
  CallSite site("models::ConvNet", location);
  require_positive(site, {{"channels", c.channels},
                          {"image_height", c.image_height},
                          {"image_width", c.image_width},
                          {"the number of widths", std::ssize(c.widths)},
                          {"depth", c.depth},
                          {"window", c.window},
                          {"classes", c.classes}});
  require_each_positive(site, "widths", c.widths);
  require_each_positive(site, "hidden", c.hidden);
  require_usable(site, c);
  if (c.window % 2 == 0)
    site.fail("window must be odd, not " + std::to_string(c.window));
  const std::int64_t features = count_features(site, c);

  std::vector<nn::Layer>& layers = layers_.layers;
  std::int64_t in = c.channels;
  for (int stage = 0; stage < std::ssize(c.widths); ++stage) {
    const std::int64_t out = c.widths[stage];
    for (int i = 0; i < c.depth; ++i, in = out) {
      Scope block = scope / "stages" / stage / i;
      layers.emplace_back(
          nn::Conv2d(block / "conv", in, out, c.window,
                     {.padding = c.window / 2, .bias = !c.batch_norm, .dtype = c.dtype}));
      if (c.batch_norm)
        layers.emplace_back(nn::BatchNorm2d(block / "norm", out, {.dtype = c.dtype}));
      // For a rising activation the order makes no difference, and this one leaves it less to do.
      if (i == c.depth - 1)
        layers.emplace_back(nn::MaxPool2d(2));
      layers.emplace_back(c.activation);
    }
  }
  layers.insert(layers.end(), {nn::Flatten(), dropout(scope / "dropout", c.dropout),
                               MLP(scope / "head", {.inputs = features,
                                                    .hidden = c.hidden,
                                                    .outputs = c.classes,
                                                    .activation = c.activation,
                                                    .dropout = c.dropout,
                                                    .dtype = c.dtype})});
}

Tensor ConvNet::operator()(const Operand& images, nn::Mode mode) const {
  CallSite site("models::ConvNet", images.location());
  require_images(site, images.tensor(), image_);
  return layers_(images, mode);
}

} // namespace ingot::models
