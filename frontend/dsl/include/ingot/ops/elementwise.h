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

// The quotient rounds down, and the remainder has the divisor's sign, as in Python. An integer
// division by 0 gives 0, and so does its remainder.
Tensor floor_divide(const Operand& a, const Operand& b);
Tensor remainder(const Operand& a, const Operand& b);
Tensor operator%(const Operand& a, const Operand& b);
// The quotient rounds towards 0, and the remainder has the dividend's sign, as in C.
Tensor trunc_divide(const Operand& a, const Operand& b);
Tensor fmod(const Operand& a, const Operand& b);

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
Tensor operator~(const Operand& x);
// On integers. An amount outside the type's width shifts every bit out.
Tensor operator<<(const Operand& a, const Operand& b);
Tensor operator>>(const Operand& a, const Operand& b);

// On any type, where all but 0 is true.
Tensor logical_and(const Operand& a, const Operand& b);
Tensor logical_or(const Operand& a, const Operand& b);
Tensor logical_xor(const Operand& a, const Operand& b);
Tensor logical_not(const Operand& x);
Tensor isnan(const Operand& x);
Tensor isinf(const Operand& x);
Tensor isfinite(const Operand& x);

// These leave integers as they are. `round` takes a half to the even neighbour.
Tensor floor(const Operand& x);
Tensor ceil(const Operand& x);
Tensor trunc(const Operand& x);
Tensor round(const Operand& x);

/// -1, 0 or 1, or NaN.
Tensor sign(const Operand& x);
/// `high` where the bounds cross. At a bound, the gradient goes to `x`.
Tensor clip(const Operand& x, const Operand& low, const Operand& high);
/// +0 where |x| is at most the smallest normal number.
Tensor flush_tiny(const Operand& x);

Tensor maximum(const Operand& a, const Operand& b);
Tensor minimum(const Operand& a, const Operand& b);
/// Integers wrap, and a negative exponent gives 0 unless `x` is 1 or -1.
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
/// The same bits, as a numeric type of the same width. It has no derivative.
Tensor bitcast(const Operand& x, DType dtype);

} // namespace ingot
