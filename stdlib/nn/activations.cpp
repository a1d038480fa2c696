#include "stdlib/support.h"

#include <ingot/nn/activations.h>

#include <numbers>

namespace ingot::nn {
namespace {

Tensor apply(const char* name, const Operand& x, const std::function<Tensor(Tensor)>& formula) {
  CallSite site(name, x.location());
  return narrowed(formula(widened(x)), x);
}

} // namespace

Tensor leaky_relu(const Operand& x, double negative_slope) {
  return apply("nn::leaky_relu", x, [&](Tensor v) { return where(v > 0, v, v * negative_slope); });
}

Tensor elu(const Operand& x, double alpha) {
  // The side that is not taken must stay finite, or its gradient would be NaN.
  return apply("nn::elu", x,
               [&](Tensor v) { return where(v > 0, v, expm1(where(v > 0, 0, v)) * alpha); });
}

Tensor selu(const Operand& x) {
  // From Klambauer et al., "Self-normalizing neural networks" (2017).
  return apply("nn::selu", x,
               [](Tensor v) { return elu(v, 1.6732632423543772) * 1.0507009873554805; });
}

Tensor gelu(const Operand& x) {
  return apply("nn::gelu", x,
               [](Tensor v) { return v * 0.5 * (1 + erf(v * (1 / std::numbers::sqrt2))); });
}

Tensor gelu_tanh(const Operand& x) {
  return apply("nn::gelu_tanh", x, [](Tensor v) {
    return v * 0.5 * (1 + tanh((v + v * v * v * 0.044715) * std::sqrt(2 / std::numbers::pi)));
  });
}

Tensor silu(const Operand& x) {
  return apply("nn::silu", x, [](Tensor v) { return v * sigmoid(v); });
}

Tensor mish(const Operand& x) {
  return apply("nn::mish", x, [](Tensor v) { return v * tanh(softplus(v)); });
}

Tensor softplus(const Operand& x, double beta, double threshold) {
  return apply("nn::softplus", x, [&](Tensor v) {
    Tensor is_linear = v * beta > threshold;
    return where(is_linear, v, log1p(exp(where(is_linear, 0, v * beta))) / beta);
  });
}

Tensor soft_cap(const Operand& x, double cap) {
  return apply("nn::soft_cap", x, [&](Tensor v) { return tanh(v / cap) * cap; });
}

} // namespace ingot::nn
