// Each function reduces its argument to a short interval, where a Taylor series is exact to the
// last place or so. The same code serves f32 and f64, with more terms for the latter.
#include "passes/cpu/emit/maths/support.h"

#include <cmath>
#include <limits>
#include <numbers>

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Format {
  int fraction_bits, bias;
  int exp_terms, log_terms;
  double exp_underflows, exp_overflows, tanh_saturates;
  /// ln 2 in two parts. The first is short enough for its product with any exponent to be exact.
  double ln2_high, ln2_low;
};

constexpr Format single{23, 127, 7, 4, -104, 89, 10, 0x1.62e4p-1, std::numbers::ln2 - 0x1.62e4p-1};
constexpr Format twice{52, 1023, 13, 10, -746, 710, 20, 0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

const Format& format_of(V x) { return is_single(x) ? single : twice; }

/// 2^n, for an n that gives a normal number.
V power_of_two(V n, V like) {
  const Format& format = format_of(like);
  return bitcast((n + format.bias) << format.fraction_bits, like.element());
}

/// e^x = 2^exponent * (1 + rest)
struct Exponential {
  V exponent, rest;
};

Exponential split_exponential(V x) {
  const Format& format = format_of(x);
  // Adding this rounds to an integer, which then stands in the low bits.
  V shifter = x.like(std::ldexp(1.5, format.fraction_bits));
  V shifted = fma(x, x.like(std::numbers::log2e), shifter);
  V n = shifted - shifter;
  V r = fma(n, x.like(-format.ln2_high), x);
  r = fma(n, x.like(-format.ln2_low), r);
  V series = polynomial(r, 2, format.exp_terms, [](int k) { return 1 / std::tgamma(k + 1); });
  V rest = fma(r * r, series, r);
  return {bits_of(shifted) - bits_of(shifter), rest};
}

V is_whole(V x) { return x.code().create<LLVM::FTruncOp>(x.value()) == x; }

} // namespace

V exp(V x) {
  const Format& format = format_of(x);
  // An underflow is slow on some processors, so those lanes compute e^0. A NaN passes both tests.
  V vanishes = x < format.exp_underflows;
  x = select(vanishes, x.like(0), x);
  x = select(x > format.exp_overflows, x.like(format.exp_overflows), x);
  auto [n, rest] = split_exponential(x);
  // Scaling in two halves reaches the subnormal numbers and infinity.
  V half = n >> 1;
  V first = power_of_two(half, x);
  V scaled = fma(rest, first, first);
  V result = scaled * power_of_two(n - half, x);
  return select(vanishes, x.like(0), result);
}

V expm1(V x) {
  const Format& format = format_of(x);
  V lowest = x.like(-2 * format.tanh_saturates), highest = x.like(format.exp_overflows);
  auto [n, rest] = split_exponential(select(x < lowest, lowest, select(x > highest, highest, x)));
  // 2^n itself may overflow, so a large result is doubled last.
  V is_large = n > format.fraction_bits;
  V scale = power_of_two(select(is_large, n - 1, n), x);
  V result = fma(scale, rest, scale - select(is_large, x.like(0.5), x.like(1)));
  return copy_sign(select(is_large, result + result, result), x);
}

V log(V x) {
  const Format& format = format_of(x);
  V subnormal = x < std::ldexp(1.0, 1 - format.bias);
  V bits = bits_of(select(subnormal, x * std::ldexp(1.0, format.fraction_bits), x));

  // x = 2^e * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  V exponent = (bits - bits_of(x.like(std::numbers::sqrt2 / 2))) >> format.fraction_bits;
  V f = bitcast(bits - (exponent << format.fraction_bits), x.element()) - 1;
  if (&format == &twice)
    exponent = convert<arith::TruncIOp>(exponent, x.code().ops.getI32Type());
  V e = convert<arith::SIToFPOp>(exponent, x.element());
  e = select(subnormal, e - format.fraction_bits, e);

  // log(1 + f) = 2 atanh(s) = 2s + s*tail, and 2s = f - (1 - s)*f*f/2 keeps the leading f exact.
  V s = f / (f + 2);
  V z = s * s;
  V tail = z * polynomial(z, 1, format.log_terms, [](int k) { return 2.0 / (2 * k + 1); });
  V half_square = f * f * 0.5;
  V low = e * format.ln2_low;
  V small = fma(s, half_square + tail, low);
  V result = fma(e, x.like(format.ln2_high), f - (half_square - small));

  result = select(x < infinity, result, x);
  result = select(x == 0, x.like(-infinity), result);
  return select(x < 0, x.like(not_a_number), result);
}

V tanh(V x) {
  // With m = e^(2|x|) - 1, which keeps its precision near 0, tanh |x| = m / (m + 2).
  V limit = x.like(format_of(x).tanh_saturates);
  V magnitude = abs(x);
  magnitude = select(magnitude > limit, limit, magnitude);
  auto [n, rest] = split_exponential(magnitude + magnitude);
  V scale = power_of_two(n, x);
  V m = fma(scale, rest, scale - 1);
  return copy_sign(m / (m + 2), x);
}

V pow(V x, V y) {
  Code& code = x.code();
  if (&format_of(x) == &twice)
    return binary<LLVM::PowOp>(x, y);

  // In f64, e^(y log x) has bits to spare.
  Type wide = code.ops.getF64Type();
  V base = abs(x);
  V logarithm = log(convert<arith::ExtFOp>(base, wide));
  V result =
      convert<arith::TruncFOp>(exp(convert<arith::ExtFOp>(y, wide) * logarithm), x.element());

  V unit_base = (base == 1) & (y == y);
  result = select(unit_base, x.like(1), result);
  V whole = is_whole(y);
  V odd = whole & !is_whole(y * 0.5);
  result = select(odd, copy_sign(result, x), result);
  V undefined = (x < 0) & (base < infinity) & !whole;
  result = select(undefined, x.like(not_a_number), result);
  V trivial = (y == 0) | (x == 1);
  return select(trivial, x.like(1), result);
}

V integer_pow(V x, V y, bool is_signed) {
  Code& code = x.code();
  int lanes = std::max(x.lanes(), y.lanes());
  // With a negative exponent only 1 and -1 leave anything, and only its parity matters to them.
  V inverts = is_signed ? y < 0 : code.integer(code.ops.getI1Type(), 0);
  V exponent = select(inverts, y & 1, y);
  V first = select(inverts & (x != 1) & (x != -1), x.like(0), x.like(1));

  // Squares and multiplies, for as many bits as the longest exponent has.
  V all = any_lane(exponent);
  if (all.type() != code.index_type())
    all = convert<arith::ExtUIOp>(all, code.index_type());
  V bits = code.index(64) - code.create<LLVM::CountLeadingZerosOp>(all.type(), all.value(), false);
  Vs start{splat(first, lanes), splat(x, lanes), exponent};
  return code.loop(code.index(0), bits, code.index(1), start, [](V, const Vs& state) {
    V product = state[0], base = state[1], rest = state[2];
    product = select((rest & 1) != 0, product * base, product);
    return Vs{product, base * base, shift_right_unsigned(rest, rest.like(1))};
  })[0];
}

} // namespace ingot::cpu
