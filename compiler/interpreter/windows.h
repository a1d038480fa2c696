// The meaning of convolution and pooling. Each result starts as zeros, with its shape.
#pragma once

#include "compiler/interpreter/values.h"

namespace ingot::interpreter {

/// Keeps the sums in f64.
void convolve(graph::ConvolveOp op, int64_t groups, const Tensor& lhs, const Tensor& rhs,
              Tensor& result);
void max_pool(graph::MaxPoolOp op, const Tensor& input, Tensor& result);

} // namespace ingot::interpreter
