#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>

namespace ingot::models {

/// ResMLP-S12 by default.
struct ResMLPConfig {
  std::int64_t channels = 3;
  std::int64_t image_height = 224, image_width = 224;
  std::int64_t patch = 16; ///< its side, which divides the image's
  std::int64_t width = 384;
  std::int64_t hidden = 1536; ///< of the MLP across channels
  int layers = 12;
  std::int64_t classes = 1000;
  nn::Activation activation = nn::gelu;
  double layer_scale = 0.1; ///< what each branch is multiplied by at first
  double dropout = 0;       ///< after each half of the MLP
  DType dtype = f32;
};

/// From Touvron et al., "ResMLP: feedforward networks for image classification with data-efficient
/// training" (2021), with the parameter names of timm.
class ResMLP {
public:
  ResMLP(const Scope& scope, const ResMLPConfig& config = {},
         Location location = Location::current());

  /// From [batch, channels, height, width] to logits [batch, classes].
  Tensor operator()(const Operand& images, nn::Mode mode = nn::Mode::inference) const;

private:
  Shape image_;
  nn::Sequential layers_;
};

} // namespace ingot::models
