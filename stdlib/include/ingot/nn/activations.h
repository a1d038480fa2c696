// Activations, with PyTorch's defaults.
#pragma once

#include <ingot/ops.h>

namespace ingot::nn {

using ingot::log_softmax;
using ingot::relu;
using ingot::sigmoid;
using ingot::softmax;
using ingot::tanh;

using Activation = std::function<Tensor(const Operand&)>;

Tensor leaky_relu(const Operand& x, double negative_slope = 0.01);
Tensor elu(const Operand& x, double alpha = 1);
Tensor selu(const Operand& x);
/// x times the normal distribution's CDF; and its approximation by tanh.
Tensor gelu(const Operand& x);
Tensor gelu_tanh(const Operand& x);
/// x * sigmoid(x)
Tensor silu(const Operand& x);
/// x * tanh(softplus(x))
Tensor mish(const Operand& x);
/// log(1 + exp(beta*x)) / beta, or x where beta*x is above the threshold.
Tensor softplus(const Operand& x, double beta = 1, double threshold = 20);
/// cap * tanh(x / cap), which keeps logits within the cap.
Tensor soft_cap(const Operand& x, double cap);

} // namespace ingot::nn
