// Networks of linear layers.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>

namespace ingot::models {

struct MLPConfig {
  std::int64_t inputs = 0;
  std::vector<std::int64_t> hidden = {}; ///< the width of each hidden layer
  std::int64_t outputs = 0;
  nn::Activation activation = nn::relu;
  double dropout = 0; ///< after each activation
  bool bias = true;
  DType dtype = f32;
};

/// The linear layers `layers.0`, `layers.1` and so on, with the activation between them.
class MLP {
public:
  MLP(const Scope& scope, const MLPConfig& config, Location location = Location::current());

  /// From [..., inputs] to [..., outputs].
  Tensor operator()(const Operand& x, nn::Mode mode = nn::Mode::inference) const;

private:
  std::int64_t inputs_;
  nn::Sequential layers_;
};

struct AutoEncoderConfig {
  std::int64_t inputs = 0;
  std::vector<std::int64_t> hidden = {}; ///< of the encoder; the decoder has them in reverse
  std::int64_t latent = 0;
  nn::Activation activation = nn::relu;
  double dropout = 0;
  DType dtype = f32;
};

/// Two MLPs, from [..., inputs] to [..., latent] and back. Neither ends in an activation, so the
/// result serves as values for nn::mse_loss, or as logits.
class AutoEncoder {
public:
  AutoEncoder(const Scope& scope, const AutoEncoderConfig& config,
              Location location = Location::current());

  Tensor operator()(const Operand& x, nn::Mode mode = nn::Mode::inference) const;

  MLP encoder, decoder;
};

} // namespace ingot::models
