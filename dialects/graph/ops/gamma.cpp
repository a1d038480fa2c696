// The gamma function's logarithm with its derivatives, and the derivative of a gamma sample.
#include "dialects/graph/ops/formulas.h"

#include <numbers>

using namespace mlir;

namespace ingot::graph {
namespace {

using std::numbers::pi;
using Coefficients = SmallVector<double>;

constexpr int64_t max_order = 8;

/// The Bernoulli numbers B(2), B(4), ...
constexpr double bernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};

/// With `terms` Bernoulli numbers, Stirling's series is exact to the last place from `start` on.
struct Stirling {
  int start, terms;
};

Stirling stirling_for(Val x) { return x.dtype() == f32 ? Stirling{5, 4} : Stirling{10, 8}; }

double factorial(int64_t n) { return n <= 1 ? 1 : static_cast<double>(n) * factorial(n - 1); }

/// The constant term comes first.
Val polynomial(Val x, ArrayRef<double> coefficients) {
  Val sum = x.filled(coefficients.back());
  for (double coefficient : llvm::reverse(coefficients.drop_back()))
    sum = sum * x + coefficient;
  return sum;
}

Val times_power(Val factor, Val x, int64_t exponent) {
  return exponent == 0 ? factor : times_power(factor * x, x, exponent - 1);
}

/// The sum of k^-s for k from 2 on, with Euler and Maclaurin's formula for its tail.
double zeta_less_one(int s) {
  constexpr int end = 20;
  long double power = std::pow(static_cast<long double>(end), -s);
  long double sum = power * end / (s - 1) + power / 2;
  for (int k = 1; k <= std::ssize(bernoulli); ++k)
    sum += bernoulli[k - 1] * factorial(s + 2 * k - 2) / (factorial(s - 1) * factorial(2 * k)) *
           power * std::pow(end, 1 - 2 * k);
  for (int k = 2; k < end; ++k)
    sum += std::pow(static_cast<long double>(k), -s);
  return static_cast<double>(sum);
}

/// lgamma(2 + z) for |z| up to 1/2, by its Taylor series.
Val lgamma_near_two(Val z) {
  Coefficients series{0.42278433509846713939}; // 1 less Euler's constant
  for (int k = 2; k <= (z.dtype() == f32 ? 12 : 26); ++k)
    series.push_back((k % 2 == 0 ? 1 : -1) * zeta_less_one(k) / k);
  return z * polynomial(z, series);
}

/// For x from -1/2 on. Small arguments step to near 2, which keeps the zeros at 1 and 2 exact.
Val lgamma_without_reflection(Val x) {
  auto [start, terms] = stirling_for(x);
  Val n = round(x), z = x - n, is_large = n > start, is_small = n < 2;
  Val steps = select(is_small, select(n < 1, abs(x) * (x + 1), x), x.filled(1));
  for (int k = 2; k < start; ++k)
    steps = select(n > k, steps * (z + k), steps);
  Val logarithm = log(select(is_large, x, steps));

  Coefficients series;
  for (int k = 1; k <= terms; ++k)
    series.push_back(bernoulli[k - 1] / (2 * k * (2 * k - 1)));
  Val w = 1 / x;
  Val far =
      (x - 0.5) * (logarithm - 1) + (w * polynomial(w * w, series) + (std::log(2 * pi) - 1) / 2);
  return select(is_large, far, lgamma_near_two(z) + select(is_small, -logarithm, logarithm));
}

/// For x from about 0 on: the first terms of the sum of n! / (x + k)^(n + 1), then Stirling's
/// series.
Val polygamma_without_reflection(Val x, int64_t n) {
  auto [start, terms] = stirling_for(x);
  int64_t steps = start + n;
  Coefficients series;
  for (int64_t k = 1; k <= terms; ++k)
    series.push_back(bernoulli[k - 1] * factorial(2 * k + n - 1) / factorial(2 * k));
  Val y = x + static_cast<double>(steps), w = 1 / y;
  Val sum = w * (w * polynomial(w * w, series) + factorial(n) / 2);
  if (n > 0)
    sum = times_power(sum + factorial(n - 1), w, n);
  for (int64_t k = steps - 1; k >= 0; --k) {
    Val inverse = 1 / (k == 0 ? x : x + static_cast<double>(k));
    sum = sum + times_power(inverse * factorial(n), inverse, n);
  }
  return n == 0 ? log(y) - sum : n % 2 == 1 ? sum : -sum;
}

/// Derivative n of pi * cot(pi * x), which is a polynomial in the cotangent c, as c' = -(1 + c*c).
Val cotangent_derivative(Val x, int64_t n) {
  Coefficients all{0, pi};
  for (int64_t order = 0; order < n; ++order) {
    Coefficients next(all.size() + 1);
    for (size_t k = 1; k < all.size(); ++k)
      for (size_t place : {k - 1, k + 1})
        next[place] -= pi * static_cast<double>(k) * all[k];
    all = next;
  }
  Coefficients nonzero;
  for (int64_t k = (n + 1) % 2; k < std::ssize(all); k += 2)
    nonzero.push_back(all[k]);

  Val r = x - round(x), c = sin((0.5 - abs(r)) * pi) / sin(r * pi);
  Val even = polynomial(c * c, nonzero);
  return n % 2 == 1 ? even : select(equal(r, 0), NAN, c * even);
}

Val polygamma(Val x, int64_t order) { return x.builder().create<PolygammaOp>(x.type(), x, order); }

/// How fast a quantile x of the gamma distribution moves with its shape a, for f64 vectors and
/// a >= 1. With the density f, that is the integral of f(t)/f(x) * (log t - digamma a) from x to
/// either end. It is taken away from the mode, over t = x * e^u, by double-exponential quadrature.
Val quantile_slope(Val a, Val x) {
  constexpr int64_t nodes = 96;
  constexpr double first = -3.6, spacing = 0.078;
  Sizes grid{nodes, x.shape()[0]};
  auto per_node = [&](Val v) { return broadcast(v, grid, {0}); };
  auto per_sample = [&](Val v) { return broadcast(v, grid, {1}); };

  Val t = convert(x.builder().iota({nodes}, 0), f64) * spacing + first;
  Val node = exp(t - exp(-t)), weight = node * (exp(-t) + 1) * spacing;
  Val width = select(x < a, -1, x.filled(1)) / (abs(x - a) + sqrt(a));
  width = elementwise<StopGradientOp>(width);

  Val u = per_node(node) * per_sample(width);
  Val density = exp(per_sample(a) * u - per_sample(x) * expm1(u));
  Val terms = per_node(weight) * density * (per_sample(log(x) - polygamma(a, 0)) + u);
  return x * width * reduce(Reduction::sum, terms, 0);
}

} // namespace

Val LgammaOp::decompose(Builder& b) {
  Val x = b(getInput()), reflects = x < -0.5;
  Val direct = lgamma_without_reflection(select(reflects, -x, x));
  Val sine = sin((x - round(x)) * pi);
  Val y = select(reflects, -log(abs(x * sine) * (1 / pi)) - direct, direct);
  return select(equal(abs(x), HUGE_VAL) | (reflects & equal(sine, 0)), HUGE_VAL, y);
}

Val LgammaOp::pull_back(unsigned, Val g) { return g * polygamma(g(getInput()), 0); }

Inferred PolygammaOp::infer() {
  if (getOrder() < 0 || getOrder() > max_order)
    return Inferred::mistake("needs an order from 0 to {}, not {}", max_order, getOrder());
  return infer_uniform(*this, is_float);
}

Val PolygammaOp::decompose(Builder& b) {
  // Just below 0 the recurrence still serves, and pi * x might be subnormal.
  Val x = b(getInput()), reflects = x < -0x1p-10;
  Val direct = polygamma_without_reflection(select(reflects, 1 - x, x), getOrder());
  Val mirrored = getOrder() % 2 == 0 ? direct : -direct;
  return select(reflects, mirrored - cotangent_derivative(x, getOrder()), direct);
}

Val PolygammaOp::pull_back(unsigned, Val g) {
  if (getOrder() == max_order)
    g.builder().fail("polygamma of order {} has no derivative", max_order);
  return g * polygamma(g(getInput()), getOrder() + 1);
}

Val GammaSampleOp::decompose(Builder& b) { return b(getRhs()); }

Val GammaSampleOp::pull_back(unsigned operand, Val g) {
  if (operand == 1)
    return g;
  auto flat = [&](Value v) { return reshape(convert(g(v), f64), g.type().elements()); };
  Val a = flat(getLhs()), x = flat(getResult());
  // The distribution functions for a and a + 1 differ by a term in closed form.
  Val slope = x / a * (quantile_slope(a + 1, x) + (polygamma(a + 1, 0) - log(x)));
  // Here the integrand cancels, but the distribution is as good as normal.
  slope = select(a > 1e10, sqrt(x / a), slope);
  return convert(convert(g, f64) * reshape(slope, g.shape()), g.dtype());
}

} // namespace ingot::graph
