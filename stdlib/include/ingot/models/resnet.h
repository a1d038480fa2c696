#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>

namespace ingot::models {

/// ResNet-50 by default.
struct ResNetConfig {
  std::int64_t channels = 3;
  std::int64_t stem_width = 64;
  std::vector<std::int64_t> widths = {256, 512, 1024, 2048}; ///< of each stage
  std::vector<std::int64_t> depths = {3, 4, 6, 3};           ///< the blocks in each stage
  bool bottleneck = true;
  nn::Activation activation = nn::relu;
  bool downsample_in_first_stage = false;
  bool downsample_in_bottleneck = false; ///< by its first convolution, rather than by its second
  DType dtype = f32;
};

/// With the parameters of Transformers' ResNetModel. It maps images to the last stage's features.
class ResNet : public nn::Sequential {
public:
  ResNet(const Scope& scope, const ResNetConfig& config = {},
         Location location = Location::current());
};

} // namespace ingot::models
