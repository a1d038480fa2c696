#pragma once

#include <ingot/tensor.h>

namespace ingot::nn {

/// The mean of -log softmax(logits)[label]. As in PyTorch, the classes lie along axis 1 of `logits`
/// (axis 0 of a vector), and `labels` has the other axes. A label outside [0, classes) fails the
/// call.
Tensor cross_entropy(const Operand& logits, const Operand& labels);

} // namespace ingot::nn
