// The error function, from polynomials that tests/compiler/data/fit_erf.py fits.
#include "passes/cpu/emit/maths/support.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr double near_f32[] = {0.128379166,  -0.376126289,    0.112836182,   -0.0268551242,
                               0.0051907259, -0.000803065428, 7.91990169e-05};
constexpr double far_f32[] = {0.629769564,    -0.415489107,   0.00437340606, 0.0505573601,
                              -0.00310849026, -0.00628914265, 0.00187344418, -0.000164946119};
constexpr double tail_f32[] = {0.253008068,   -0.135621041,   -0.0475625657, 0.129642367,
                               -0.119272158,  0.0683400854,   -0.0237649903, 0.00238734763,
                               0.00183116773, -0.000532121572};
constexpr double near_f64[] = {
    0.12837916709551256,     -0.3761263890318347,     0.11283791670943219,
    -0.026866170643026575,   0.005223977605729029,    -0.000854832591965114,
    0.0001205529346521502,   -1.4924712509522804e-05, 1.6447154868122808e-06,
    -1.6206608356867929e-07, 1.3712628814674872e-08,  -7.783072047256754e-10};
constexpr double far_f64[] = {
    0.6297695139034098,     -0.41548532216163436,    0.004315721726863709,   0.050890549424553136,
    -0.004030979482706057,  -0.00493082981161583,    0.0007767951208342183,  0.0002961154651573881,
    -7.340396881388166e-05, -9.49941374346212e-06,   3.6216164443850427e-06, 2.6824524898259205e-07,
    -1.418833607955634e-07, -6.0983111543542094e-09, 1.8274978407349339e-09, 2.4192065443602244e-09,
    -9.87892555591069e-10,  1.788069846720064e-10,   -1.810601809120957e-11, 1.0059556687933529e-12,
    -2.409992200221039e-14};
constexpr double tail_f64[] = {
    0.25300805826972966,     -0.13562110612458134,    -0.04756229435345193,
    0.12964515870278262,     -0.11927366341527706,    0.06830802734309972,
    -0.023770514918793246,   0.002529391832254813,    0.0018886903532868505,
    -0.0007798324366341842,  -0.00010515968782287826, 0.00012510035860519594,
    4.9485726468203154e-06,  -2.0104415930178817e-05, -7.273129724132226e-07,
    3.4816257710175038e-06,  3.4515501673208335e-07,  -6.298613013405697e-07,
    -1.2193382434761926e-07, 1.1175814892858134e-07,  2.2999893861979846e-08,
    -1.541155587261971e-08};

V fitted(V t, ArrayRef<double> for_f32, ArrayRef<double> for_f64) {
  ArrayRef<double> table = is_single(t) ? for_f32 : for_f64;
  return polynomial(t, 0, static_cast<int>(table.size()) - 1, [&](int k) { return table[k]; });
}

/// A NaN passes.
V at_most(V x, double limit) { return select(x > limit, x.like(limit), x); }

/// For |x| up to 1.
V erf_near_zero(V x) { return fma(x, fitted(x * x, near_f32, near_f64), x); }

/// What rounding took from `square`, which is a * a.
V square_error(V a, V square) {
  if (a.code().machine.has_fma)
    return fma(a, a, -square);
  V high = bitcast(bits_of(a) & -(int64_t{1} << (is_single(a) ? 12 : 27)), a.element());
  return (high * high - square) + (a - high) * (a + high);
}

} // namespace

V erf(V x) {
  // The fourth root of erfc is smooth enough for a short polynomial, so this needs no exponential.
  V a = at_most(abs(x), is_single(x) ? 4 : 6);
  V root = fitted(a - 1, far_f32, far_f64), square = root * root;
  return copy_sign(select(a < 1, erf_near_zero(a), fma(-square, square, x.like(1))), x);
}

V erfc(V x) {
  // erfc a = e^(-a*a) * (1 + tail) / (1 + 2a), where the tail is small and changes slowly.
  V a = at_most(abs(x), is_single(x) ? 11 : 28), square = a * a;
  V tail = fitted((a - 3) / (a + 3), tail_f32, tail_f64);
  tail = fma(-square_error(a, square), tail + 1, tail);
  V bell = exp(-square);
  V result = fma(bell, tail, bell) / (a + a + 1);
  result = select(x < 0, x.like(2) - result, result);
  return select(a < 0.5, x.like(1) - erf_near_zero(x), result);
}

} // namespace ingot::cpu
