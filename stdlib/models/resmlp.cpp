#include "stdlib/models/config.h"

#include <ingot/init.h>
#include <ingot/models/resmlp.h>
#include <ingot/nn/conv.h>
#include <ingot/nn/linear.h>

namespace ingot::models {
namespace {

Tensor swap_patches_and_channels(const Tensor& x) { return transpose(x, {0, 2, 1}); }

/// What stands in place of a norm.
nn::Layer affine(const Scope& scope, const ResMLPConfig& c) {
  Variable alpha = scope.parameter("alpha", c.dtype, {1, 1, c.width}, init::constant(1));
  Variable beta = scope.parameter("beta", c.dtype, {1, 1, c.width});
  return [=](const Tensor& x) { return x * alpha + beta; };
}

nn::Layer layer_scale(const Scope& scope, const char* name, const ResMLPConfig& c) {
  Variable scale = scope.parameter(name, c.dtype, {c.width}, init::constant(c.layer_scale));
  return [=](const Tensor& x) { return x * scale; };
}

nn::Layer block(const Scope& scope, std::int64_t patches, const ResMLPConfig& c) {
  nn::Sequential across_patches{
      affine(scope / "norm1", c), swap_patches_and_channels,
      nn::Linear(scope / "linear_tokens", patches, patches, {.dtype = c.dtype}),
      swap_patches_and_channels, layer_scale(scope, "ls1", c)};
  Scope mlp = scope / "mlp_channels";
  nn::Sequential across_channels{affine(scope / "norm2", c),
                                 nn::Linear(mlp / "fc1", c.width, c.hidden, {.dtype = c.dtype}),
                                 c.activation,
                                 dropout(mlp / "drop1", c.dropout),
                                 nn::Linear(mlp / "fc2", c.hidden, c.width, {.dtype = c.dtype}),
                                 dropout(mlp / "drop2", c.dropout),
                                 layer_scale(scope, "ls2", c)};
  return nn::Sequential{nn::Residual(across_patches), nn::Residual(across_channels)};
}

} // namespace

ResMLP::ResMLP(const Scope& scope, const ResMLPConfig& c, Location location)
    : image_{c.channels, c.image_height, c.image_width} {
  CallSite site("models::ResMLP", location);
  require_positive(site, {{"channels", c.channels},
                          {"image_height", c.image_height},
                          {"image_width", c.image_width},
                          {"patch", c.patch},
                          {"width", c.width},
                          {"hidden", c.hidden},
                          {"layers", c.layers},
                          {"classes", c.classes}});
  require_usable(site, c);
  if (c.image_height % c.patch != 0 || c.image_width % c.patch != 0)
    site.fail("patches of " + std::to_string(c.patch) + " do not divide images of " +
              to_string({c.image_height, c.image_width}));
  const Dim patches = Dim(c.image_height / c.patch) * (c.image_width / c.patch);

  std::vector<nn::Layer>& layers = layers_.layers;
  layers = {nn::Conv2d(scope / "stem.proj", c.channels, c.width, c.patch,
                       {.stride = c.patch, .dtype = c.dtype}),
            nn::Flatten(2), swap_patches_and_channels};
  for (int i = 0; i < c.layers; ++i)
    layers.push_back(block(scope / "blocks" / i, *patches.constant(), c));
  layers.insert(layers.end(),
                {affine(scope / "norm", c), [](const Tensor& x) { return mean(x, 1); },
                 nn::Linear(scope / "head", c.width, c.classes, {.dtype = c.dtype})});
}

Tensor ResMLP::operator()(const Operand& images, nn::Mode mode) const {
  CallSite site("models::ResMLP", images.location());
  require_images(site, images.tensor(), image_);
  return layers_(images, mode);
}

} // namespace ingot::models
