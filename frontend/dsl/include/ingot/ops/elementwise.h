// Functions of each element. Operands are promoted to one type, and broadcast to one shape.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor operator+(const Operand& a, const Operand& b);
Tensor operator-(const Operand& a, const Operand& b);
Tensor operator*(const Operand& a, const Operand& b);
/// Integers give f32.
Tensor operator/(const Operand& a, const Operand& b);
Tensor operator-(const Operand& x);

Tensor operator==(const Operand& a, const Operand& b);
Tensor operator!=(const Operand& a, const Operand& b);
Tensor operator<(const Operand& a, const Operand& b);
Tensor operator<=(const Operand& a, const Operand& b);
Tensor operator>(const Operand& a, const Operand& b);
Tensor operator>=(const Operand& a, const Operand& b);

// On bool and on integers.
Tensor operator&(const Operand& a, const Operand& b);
Tensor operator|(const Operand& a, const Operand& b);
Tensor operator^(const Operand& a, const Operand& b);
Tensor operator>>(const Operand& a, const Operand& b);

Tensor maximum(const Operand& a, const Operand& b);
Tensor minimum(const Operand& a, const Operand& b);
Tensor pow(const Operand& x, const Operand& exponent);
Tensor abs(const Operand& x);
Tensor sqrt(const Operand& x);
Tensor exp(const Operand& x);
Tensor log(const Operand& x);
Tensor tanh(const Operand& x);
Tensor relu(const Operand& x);
Tensor where(const Operand& condition, const Operand& on_true, const Operand& on_false);
/// A float becomes an integer by truncation, saturating at the ends; NaN becomes 0.
Tensor cast(const Operand& x, DType dtype);

} // namespace ingot
