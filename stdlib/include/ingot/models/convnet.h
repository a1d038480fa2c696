#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>

namespace ingot::models {

/// For images of MNIST's size by default.
struct ConvNetConfig {
  std::int64_t channels = 1;
  std::int64_t image_height = 28, image_width = 28;
  std::vector<std::int64_t> widths = {32, 64}; ///< the channels of each stage
  int depth = 1;                               ///< the convolutions in each stage
  std::int64_t window = 3;                     ///< odd; padding keeps the image's size
  std::vector<std::int64_t> hidden = {128};    ///< of the head
  std::int64_t classes = 10;
  nn::Activation activation = nn::relu;
  bool batch_norm = false; ///< after each convolution, in place of its bias
  double dropout = 0;      ///< before each linear layer
  DType dtype = f32;
};

/// Stages of convolutions, `stages.I.J.conv` and `stages.I.J.norm`, and then the MLP `head`. Each
/// stage halves the image by max pooling, before its last activation.
class ConvNet {
public:
  ConvNet(const Scope& scope, const ConvNetConfig& config = {},
          Location location = Location::current());

  /// From [batch, channels, height, width] to logits [batch, classes].
  Tensor operator()(const Operand& images, nn::Mode mode = nn::Mode::inference) const;

private:
  Shape image_;
  nn::Sequential layers_;
};

} // namespace ingot::models
