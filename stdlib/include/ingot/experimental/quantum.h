// Layers that are inspired by quantum amplitudes. They run on ordinary numbers.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>

namespace ingot::experimental {

struct QuantumLinearOptions {
  DType dtype = f32;
};

/// With z = weight_real x + i weight_imag x and y = (Re z + 0.1 |z|) (1 + 0.1 cos arg z), it gives
/// y + 0.1 entanglement y + bias. Where z is 0, so is its argument.
class QuantumLinear {
public:
  QuantumLinear(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
                const QuantumLinearOptions& options = {}, Location location = Location::current());

  Tensor operator()(const Operand& x) const;

  Variable weight_real, weight_imag; ///< [out, in]
  Variable entanglement;             ///< [out, out]
  Variable bias;
};

struct QuantumMLPConfig {
  std::int64_t inputs = 0;
  std::vector<std::int64_t> hidden = {};
  std::int64_t outputs = 0;
  nn::Activation activation = nn::relu;
  DType dtype = f32;
};

/// The quantum layers `layers.0`, `layers.1` and so on, with the activation between them.
class QuantumMLP {
public:
  QuantumMLP(const Scope& scope, const QuantumMLPConfig& config,
             Location location = Location::current());

  Tensor operator()(const Operand& x) const;

private:
  nn::Sequential layers_;
};

} // namespace ingot::experimental
