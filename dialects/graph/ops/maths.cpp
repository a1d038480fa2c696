// Decompositions and derivatives of the elementary functions, and the derivatives of erf.
#include "dialects/graph/ops/formulas.h"

#include <numbers>

using namespace mlir;

namespace ingot::graph {
namespace {

using std::numbers::ln10;
using std::numbers::ln2;

/// Above this, e^-x is nothing beside e^x, which is close to overflowing f32.
constexpr double large_exponent = 80;
/// Above this, 1 is nothing beside x, whose square is close to overflowing f32.
constexpr double large_root = 0x1p60;

/// The first operand, for a derivative.
Val argument(Operation* op, Val g) { return widened(g(op->getOperand(0))); }

Val bitcast(Val x, DType to) { return x.builder().create<BitcastOp>(x.type().with(to), x); }
Val bits_of(Val x) { return bitcast(x, x.dtype() == f32 ? i32 : i64); }

/// An odd function of x, from its value at |x|.
Val with_sign_of(Val x, Val magnitude) {
  return bitcast(bits_of(magnitude) | (bits_of(x) & bits_of(x.filled(-0.0))), x.dtype());
}

Val is_positive_and_finite(Val x) { return (x > 0) & (x < HUGE_VAL); }

/// With x = 2^e * m, the logarithm is e * log(2) + log(m). `two_high + two_low` is that of 2, where
/// the first has an exact product with any e. Whole powers of the base therefore come out exact.
Val logarithm(Val x, double two_high, double two_low, double of_e) {
  int fraction_bits = x.dtype() == f32 ? 23 : 52;
  Val tiny = x < 0x1p-126;
  Val bits = bits_of(select(tiny, x * 0x1p64, x));
  Val shift = bits.filled(fraction_bits);
  Val exponent = (bits - bits_of(x.filled(std::numbers::sqrt2 / 2))) >> shift;
  Val m = bitcast(bits - elementwise<ShiftLeftOp>(exponent, shift), x.dtype());
  Val e = convert(convert(exponent, i32), x.dtype());
  e = select(tiny, e - 64, e);
  Val rest = log(select(is_positive_and_finite(x), m, x)) * of_e;
  return e * two_high + (two_low == 0 ? rest : e * two_low + rest);
}

/// sqrt(1 - x*x), which keeps its precision near 1 and -1.
Val other_leg(Val x) { return sqrt((1 - x) * (x + 1)); }

/// e^x / 2 from e^(x - 1), which overflows no sooner.
Val half_exponential(Val one_lower) { return one_lower * (std::numbers::e / 2); }

Val erf_slope(Val x) { return exp(-(x * x)) * (2 * std::numbers::inv_sqrtpi); }

} // namespace

Val Expm1Op::pull_back(unsigned, Val g) { return g * exp(g(getInput())); }

Val Log1pOp::decompose(Builder& b) {
  // The second term makes up for the rounding of the sum.
  Val x = b(getInput()), sum = x + 1;
  Val correction = select(is_positive_and_finite(sum), (x - (sum - 1)) / sum, x.filled(0));
  return select(equal(sum, 1), x, log(sum) + correction);
}

Val Log1pOp::pull_back(unsigned, Val g) { return chain(g, 1 / (argument(*this, g) + 1)); }

Val Log2Op::decompose(Builder& b) { return logarithm(b(getInput()), 1, 0, std::numbers::log2e); }

Val Log2Op::pull_back(unsigned, Val g) { return chain(g, (1 / ln2) / argument(*this, g)); }

Val Log10Op::decompose(Builder& b) {
  return logarithm(b(getInput()), 0x1.344p-2, 0x1.3509f79fef312p-18, std::numbers::log10e);
}

Val Log10Op::pull_back(unsigned, Val g) { return chain(g, (1 / ln10) / argument(*this, g)); }

Val CbrtOp::decompose(Builder& b) {
  // One step of Newton's method restores the bits that a large logarithm loses.
  Val x = b(getInput()), a = abs(x);
  Val guess = exp(log(a) * (1.0 / 3));
  Val root = guess - (guess - a / (guess * guess)) * (1.0 / 3);
  return select(is_positive_and_finite(a), with_sign_of(x, root), x);
}

Val CbrtOp::pull_back(unsigned, Val g) {
  Val y = widened(g(getResult()));
  return chain(g, (1.0 / 3) / (y * y));
}

Val HypotOp::decompose(Builder& b) {
  // Scaling by a power of two keeps the squares in range, and rounds nothing.
  Val x = abs(b(getLhs())), y = abs(b(getRhs())), larger = elementwise<MaxOp>(x, y);
  auto [limit, step] = x.dtype() == f32 ? std::pair(0x1p50, 0x1p100) : std::pair(0x1p400, 0x1p700);
  Val scale = select(larger > limit, 1 / step, select(larger < 1 / limit, step, x.filled(1)));
  Val u = x * scale, v = y * scale;
  return select(equal(x, HUGE_VAL) | equal(y, HUGE_VAL), HUGE_VAL, sqrt(u * u + v * v) / scale);
}

Val HypotOp::pull_back(unsigned operand, Val g) {
  return g * (g(getOperand(operand)) / g(getResult()));
}

Val SigmoidOp::decompose(Builder& b) {
  Val x = b(getInput()), e = exp(-abs(x));
  return select(x > 0, 1, e) / (e + 1);
}

Val SigmoidOp::pull_back(unsigned, Val g) { return g * (g(getResult()) * (1 - g(getResult()))); }

Val SinOp::pull_back(unsigned, Val g) { return g * cos(g(getInput())); }

Val CosOp::pull_back(unsigned, Val g) { return -(g * sin(g(getInput()))); }

Val TanOp::decompose(Builder& b) { return sin(b(getInput())) / cos(b(getInput())); }

Val TanOp::pull_back(unsigned, Val g) {
  Val y = widened(g(getResult()));
  return chain(g, y * y + 1);
}

Val Atan2Op::pull_back(unsigned operand, Val g) {
  // Dividing twice by the length avoids its square. The slope is 0 at the origin and at infinity.
  Val y = widened(g(getLhs())), x = widened(g(getRhs()));
  Val length = elementwise<HypotOp>(y, x);
  Val is_flat = equal(length, 0) | equal(length, HUGE_VAL);
  length = select(is_flat, 1, length);
  return chain(g, select(is_flat, 0, operand == 0 ? x : -y) / length / length);
}

Val AsinOp::decompose(Builder& b) {
  return elementwise<Atan2Op>(b(getInput()), other_leg(b(getInput())));
}

Val AsinOp::pull_back(unsigned, Val g) { return chain(g, 1 / other_leg(argument(*this, g))); }

Val AcosOp::decompose(Builder& b) {
  return elementwise<Atan2Op>(other_leg(b(getInput())), b(getInput()));
}

Val AcosOp::pull_back(unsigned, Val g) { return chain(g, -1 / other_leg(argument(*this, g))); }

Val SinhOp::decompose(Builder& b) {
  Val x = b(getInput()), a = abs(x), large = a > large_exponent;
  Val m = expm1(select(large, a - 1, a));
  return with_sign_of(x, select(large, half_exponential(m), (m + m / (m + 1)) * 0.5));
}

Val SinhOp::pull_back(unsigned, Val g) { return g * elementwise<CoshOp>(g(getInput())); }

Val CoshOp::decompose(Builder& b) {
  Val a = abs(b(getInput())), large = a > large_exponent;
  Val e = exp(select(large, a - 1, a));
  return select(large, half_exponential(e), e * 0.5 + 0.5 / e);
}

Val CoshOp::pull_back(unsigned, Val g) { return g * elementwise<SinhOp>(g(getInput())); }

Val AsinhOp::decompose(Builder& b) {
  Val x = b(getInput()), a = abs(x), large = a > large_root, square = a * a;
  Val y = log1p(select(large, a, a + square / (sqrt(square + 1) + 1)));
  return with_sign_of(x, select(large, y + ln2, y));
}

Val AsinhOp::pull_back(unsigned, Val g) {
  Val x = argument(*this, g);
  return chain(g, 1 / elementwise<HypotOp>(x, x.filled(1)));
}

Val AcoshOp::decompose(Builder& b) {
  Val x = b(getInput()), large = x > large_root, excess = x - 1;
  Val y = log1p(select(large, x, excess + sqrt(excess * excess + excess * 2)));
  return select(x < 1, NAN, select(large, y + ln2, y));
}

Val AcoshOp::pull_back(unsigned, Val g) {
  Val x = argument(*this, g);
  return chain(g, 1 / (sqrt(x - 1) * sqrt(x + 1)));
}

Val AtanhOp::decompose(Builder& b) {
  Val x = b(getInput()), a = abs(x);
  return with_sign_of(x, log1p(a * 2 / (1 - a)) * 0.5);
}

Val AtanhOp::pull_back(unsigned, Val g) {
  Val x = argument(*this, g);
  return chain(g, 1 / ((1 - x) * (x + 1)));
}

Val ErfOp::pull_back(unsigned, Val g) { return chain(g, erf_slope(argument(*this, g))); }

Val ErfcOp::pull_back(unsigned, Val g) { return chain(g, -erf_slope(argument(*this, g))); }

} // namespace ingot::graph
