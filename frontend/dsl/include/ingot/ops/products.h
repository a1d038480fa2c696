// Sums of products.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor matmul(const Operand& a, const Operand& b);

} // namespace ingot
