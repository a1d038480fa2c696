// Functions of real numbers, for each element. Integers and bools become f32, except in `square`.
// docs/numerics.md gives their errors.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor square(const Operand& x);
Tensor reciprocal(const Operand& x);
/// 1 / sqrt(x)
Tensor rsqrt(const Operand& x);
Tensor cbrt(const Operand& x);
/// sqrt(x*x + y*y), without overflow or underflow on the way.
Tensor hypot(const Operand& x, const Operand& y);

Tensor exp2(const Operand& x);
Tensor exp10(const Operand& x);
Tensor expm1(const Operand& x);
Tensor log2(const Operand& x);
Tensor log10(const Operand& x);
Tensor log1p(const Operand& x);
/// 1 / (1 + exp(-x))
Tensor sigmoid(const Operand& x);

Tensor sin(const Operand& x);
Tensor cos(const Operand& x);
Tensor tan(const Operand& x);
Tensor arcsin(const Operand& x);
Tensor arccos(const Operand& x);
Tensor arctan(const Operand& x);
/// The angle of the point (x, y), from -pi to pi.
Tensor arctan2(const Operand& y, const Operand& x);

Tensor sinh(const Operand& x);
Tensor cosh(const Operand& x);
Tensor arcsinh(const Operand& x);
Tensor arccosh(const Operand& x);
Tensor arctanh(const Operand& x);

inline Tensor asin(const Operand& x) { return arcsin(x); }
inline Tensor acos(const Operand& x) { return arccos(x); }
inline Tensor atan(const Operand& x) { return arctan(x); }
inline Tensor atan2(const Operand& y, const Operand& x) { return arctan2(y, x); }
inline Tensor asinh(const Operand& x) { return arcsinh(x); }
inline Tensor acosh(const Operand& x) { return arccosh(x); }
inline Tensor atanh(const Operand& x) { return arctanh(x); }

Tensor erf(const Operand& x);
Tensor erfc(const Operand& x);
/// The logarithm of the gamma function's magnitude.
Tensor lgamma(const Operand& x);
/// The derivative of lgamma.
Tensor digamma(const Operand& x);
/// A derivative of digamma, of an order from 0 to 8. The last has no derivative itself.
Tensor polygamma(int order, const Operand& x);

} // namespace ingot
