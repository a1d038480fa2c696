// Each function reduces its argument to a short interval around 0, and sums a Taylor series there.
#include "passes/cpu/emit/maths/support.h"

#include <cmath>
#include <numbers>

using namespace mlir;

namespace ingot::cpu {
namespace {

using std::numbers::pi;

/// Up to here, the parts of pi/2 below are long enough for the f32 that is closest to a multiple.
constexpr double largest_reduced = 0x1p20;

/// x - n * pi/2
V less_quarter_turns(V x, V n) {
  if (x.code().machine.has_fma) {
    for (double part : {0x1.921fb6p0, -0x1.777a5cp-25, -0x1.ee59dap-50})
      x = fma(n, x.like(-part), x);
    return x;
  }
  // In f64, the first part has an exact product with n.
  Type wide = x.code().ops.getF64Type();
  V rest = convert<arith::ExtFOp>(x, wide), turns = convert<arith::ExtFOp>(n, wide);
  for (double part : {0x1.921fb544p0, 0x1.0b4611a626331p-34})
    rest = rest - turns * part;
  return convert<arith::TruncFOp>(rest, x.element());
}

/// sin(a + quarters * pi/2) for an f32 from 0 to largest_reduced.
V shifted_sine(V a, int quarters) {
  // Adding this rounds to an integer, which then stands in the low bits.
  V shifter = a.like(0x1.8p23);
  V shifted = fma(a, a.like(2 / pi), shifter);
  V r = less_quarter_turns(a, shifted - shifter), z = r * r;
  auto term = [](int power) { return (power / 2 % 2 == 0 ? 1 : -1) / std::tgamma(power + 1); };
  V sine = fma(r * z, polynomial(z, 1, 4, [&](int k) { return term(2 * k + 1); }), r);
  V cosine = polynomial(z, 0, 5, [&](int k) { return term(2 * k); });
  V quadrant = bits_of(shifted) + quarters;
  V magnitude = select((quadrant & 1) == 0, sine, cosine);
  return bitcast(bits_of(magnitude) ^ ((quadrant & 2) << 30), a.element());
}

/// `usual`, but the C library's result in the lanes that are too large for it. No lane's result
/// depends on its neighbours.
template <typename LibraryOp>
V unless_huge(V x, V usual) {
  Code& code = x.code();
  V is_huge = abs(x) > largest_reduced;
  return code.choose(
      any_lane(is_huge),
      [&] { return Vs{select(is_huge, code.create<LibraryOp>(x.value()), usual)}; },
      [&] { return Vs{usual}; })[0];
}

} // namespace

V sin(V x) {
  if (!is_single(x))
    return x.code().create<LLVM::SinOp>(x.value());
  V a = abs(x), sign = bits_of(x) ^ bits_of(a);
  return unless_huge<LLVM::SinOp>(x, bitcast(bits_of(shifted_sine(a, 0)) ^ sign, x.element()));
}

V cos(V x) {
  if (!is_single(x))
    return x.code().create<LLVM::CosOp>(x.value());
  return unless_huge<LLVM::CosOp>(x, shifted_sine(abs(x), 1));
}

V atan2(V y, V x) {
  V rise = abs(y), run = abs(x), is_steep = rise > run;
  V small = select(is_steep, run, rise), large = select(is_steep, rise, run);

  // atan(s/l) = pi/4 + atan((s - l) / (s + l)). The difference is exact, and the scale keeps the
  // sum finite.
  V is_wide = small + small > large;
  V scale = select(large > 1, x.like(0.5), x.like(1));
  V s = small * scale, l = large * scale;
  V t = select(is_wide, s - l, small) / select(is_wide, s + l, large);
  V is_diagonal = small == large; // two zeros and two infinities too
  t = select(is_diagonal, x.like(0), t);
  is_wide = is_wide | (is_diagonal & (large > 0));

  V z = t * t;
  V series = polynomial(z, 1, is_single(x) ? 10 : 24,
                        [](int k) { return (k % 2 == 0 ? 1.0 : -1.0) / (2 * k + 1); });
  V rest = fma(t * z, series, t);

  // The angle is eighths * pi/4, plus or minus the rest.
  V is_left = bits_of(x) < 0;
  V eighths = select(is_wide, x.like(1), x.like(0));
  eighths = select(is_steep, x.like(2) - eighths, eighths);
  eighths = select(is_left, x.like(4) - eighths, eighths);
  rest = select(is_steep ^ is_left, -rest, rest);
  auto [high, low] = is_single(x) ? std::pair(0x1.921fbp-1, pi / 4 - 0x1.921fbp-1)
                                  : std::pair(0x1.921fb544p-1, 0x1.0b4611a626331p-35);
  return copy_sign(fma(eighths, x.like(high), fma(eighths, x.like(low), rest)), y);
}

} // namespace ingot::cpu
