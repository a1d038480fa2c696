// Holds the vectorised functions to the errors that docs/numerics.md states, against long double.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <numbers>

namespace ingot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Real = long double;
using Inputs = const std::vector<Tensor>&;

constexpr Real pi = std::numbers::pi_v<Real>;

/// A unary function ignores its second argument.
struct Function {
  const char* name;
  std::function<Tensor(Tensor, Tensor)> op;
  std::function<Real(Real, Real)> exact;
  double max_ulp;
  /// The error is in units of this value's last place, where the result is smaller.
  Real (*least_scale)(Real) = [](Real) { return 0.0L; };
};

void PrintTo(const Function& function, std::ostream* out) { *out << function.name; }

template <typename T>
double error_in_ulp(T actual, Real exact, Real least_scale) {
  using Limits = std::numeric_limits<T>;
  auto rounded = static_cast<T>(exact);
  if (!std::isfinite(rounded) || !std::isfinite(actual) || exact == 0) {
    bool same = std::isnan(rounded)
                    ? std::isnan(actual)
                    : actual == rounded && std::signbit(actual) == std::signbit(rounded);
    return same ? 0 : HUGE_VAL;
  }
  int exponent = std::ilogb(std::max({std::abs(exact), least_scale, Real{Limits::min()}}));
  return static_cast<double>(std::abs(actual - exact) /
                             std::ldexp(1.0L, exponent - Limits::digits + 1));
}

template <typename T>
struct Arguments {
  std::vector<T> x, y;
};

/// Every pair of special values, bit patterns spread over the whole type, more of the numbers that
/// models meet, and the neighbours of 1 and of multiples of pi/2.
template <typename T>
Arguments<T> arguments() {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  using Limits = std::numeric_limits<T>;
  constexpr int count = 20'000;
  std::vector<T> special{Limits::quiet_NaN()}, x, y;
  for (T value : {T(0), T(0.5), T(1), T(2), T(1e30), Limits::infinity(), Limits::denorm_min(),
                  Limits::min(), Limits::max()})
    special.insert(special.end(), {value, -value});
  for (T first : special) {
    x.insert(x.end(), special.size(), first);
    y.insert(y.end(), special.begin(), special.end());
  }
  Random random(7);
  for (std::vector<T>* values : {&x, &y}) {
    for (int i = 0; i < 2 * count; ++i)
      values->push_back(std::bit_cast<T>(static_cast<Bits>(random())));
    for (double limit : {1.5, 12.0, sizeof(T) == 4 ? 110.0 : 760.0})
      for (double value : elements(random_array(random, f64, {count}, -limit, limit)))
        values->push_back(static_cast<T>(value));
    for (int i = 0; i < count / 4; ++i) {
      values->push_back(static_cast<T>(pi / 2 * (random() >> (44 + i % 20))));
      values->push_back(static_cast<T>(1 + std::ldexp(i % 199 - 99.0L, -7 - i % Limits::digits)));
    }
  }
  return {x, y};
}

template <typename T>
void expect_accurate(const Function& function) {
  static const Arguments<T> given = arguments<T>();
  const std::vector<T>&x = given.x, &y = given.y;
  std::vector<Real> exact(x.size()), least_scale(x.size());
  std::ranges::transform(x, y, exact.begin(), function.exact);
  std::ranges::transform(x, least_scale.begin(), function.least_scale);

  Module module("maths");
  module.entry("main", [&](Entry& e) {
    Tensor first = e.input("x", dtype_of<T>(), {x.size()});
    e.output("z", function.op(first, e.input("y", dtype_of<T>(), {x.size()})));
  });
  Arrays inputs{{"x", Array({std::ssize(x)}, x)}, {"y", Array({std::ssize(y)}, y)}};
  for (const Backend& backend : backends()) {
    if (backend.name != "host" && backend.target.machine.has_fma)
      continue;
    Array z = runtime::Context(backend.compile(module).load()).call("main", inputs).at("z");
    std::span<T> actual = z.values<T>();
    double worst = 0;
    size_t worst_at = 0;
    for (size_t i = 0; i < x.size(); ++i) {
      if (double error = error_in_ulp(actual[i], exact[i], least_scale[i]); error > worst) {
        worst = error;
        worst_at = i;
      }
    }
    EXPECT_LE(worst, function.max_ulp) << backend.name << " gives " << actual[worst_at] << " at "
                                       << x[worst_at] << ", " << y[worst_at];
    std::cout << function.name << ' ' << to_string(dtype_of<T>()) << ' ' << backend.name << ": "
              << worst << " ULP\n";
  }
}

/// Orders 0 to 2, with the reflection formulas written out.
template <int n>
Real exact_polygamma(Real x) {
  if (x < 0) {
    Real r = x - std::round(x), sine = std::sin(pi * r),
         cosine = std::sin(pi * (0.5L - std::abs(r)));
    Real mirrored = exact_polygamma<n>(1 - x);
    if (n == 1)
      return pi * pi / (sine * sine) - mirrored;
    return r == 0 ? NAN : mirrored - pi * cosine / sine * (n == 0 ? 1 : 2 * pi * pi / sine / sine);
  }
  Real w = 1 / x, z = w * w;
  if (x < 150)
    return exact_polygamma<n>(x + 1) + (n == 0 ? -w : n == 1 ? z : -2 * z * w);
  if (n == 0)
    return std::log(x) - w / 2 - z * (1.0L / 12 - z * (1.0L / 120 - z / 252));
  if (n == 1)
    return w + z / 2 + z * w * (1.0L / 6 - z * (1.0L / 30 - z / 42));
  return -z * (1 + w + z * (0.5L - z * (1.0L / 6 - z / 6)));
}

class Maths : public ::testing::TestWithParam<Function> {};

TEST_P(Maths, IsAccurateInF32) { expect_accurate<float>(GetParam()); }
TEST_P(Maths, IsAccurateInF64) { expect_accurate<double>(GetParam()); }

#define FUNCTION(name, op, exact, ...)                                                             \
  {#name, [](Tensor x, Tensor y) { return op; }, [](Real x, Real y) { return exact; }, __VA_ARGS__}

std::vector<Function> functions() {
  return {
      FUNCTION(rsqrt, rsqrt(x), 1 / std::sqrt(x), 1.5),
      FUNCTION(cbrt, cbrt(x), std::cbrt(x), 1),
      FUNCTION(hypot, hypot(x, y), std::hypot(x, y), 1.5),
      FUNCTION(pow, pow(x, 2.75), std::pow(x, 2.75L), 1),
      FUNCTION(exp, exp(x), std::exp(x), 1.5),
      FUNCTION(exp2, exp2(x), std::exp2(x), 1),
      FUNCTION(exp10, exp10(x), std::pow(10.0L, x), 1),
      FUNCTION(expm1, expm1(x), std::expm1(x), 2.5),
      FUNCTION(log, log(x), std::log(x), 1),
      FUNCTION(log2, log2(x), std::log2(x), 2.5),
      FUNCTION(log10, log10(x), std::log10(x), 2.5),
      FUNCTION(log1p, log1p(x), std::log1p(x), 1.5),
      FUNCTION(sigmoid, sigmoid(x), 1 / (1 + std::exp(-x)), 3),
      FUNCTION(sin, sin(x), std::sin(x), 2),
      FUNCTION(cos, cos(x), std::cos(x), 2),
      FUNCTION(tan, tan(x), std::tan(x), 4),
      FUNCTION(arcsin, arcsin(x), std::asin(x), 3),
      FUNCTION(arccos, arccos(x), std::acos(x), 3),
      FUNCTION(arctan, arctan(x), std::atan(x), 2),
      FUNCTION(arctan2, arctan2(x, y), std::atan2(x, y), 2),
      FUNCTION(sinh, sinh(x), std::sinh(x), 3),
      FUNCTION(cosh, cosh(x), std::cosh(x), 3),
      FUNCTION(tanh, tanh(x), std::tanh(x), 3),
      FUNCTION(arcsinh, arcsinh(x), std::asinh(x), 3),
      FUNCTION(arccosh, arccosh(x), std::acosh(x), 3),
      FUNCTION(arctanh, arctanh(x), std::atanh(x), 3),
      FUNCTION(erf, erf(x), std::erf(x), 3),
      FUNCTION(erfc, erfc(x), std::erfc(x), 5),
      FUNCTION(lgamma, lgamma(x), std::lgamma(x), 8,
               [](Real x) { return x < 0 ? std::max(1.0L, std::lgamma(1 - x)) : 0; }),
      FUNCTION(digamma, digamma(x), exact_polygamma<0>(x), 8,
               [](Real x) { return x < 0 ? std::max(1.0L, std::log(-x)) : 1; }),
      FUNCTION(trigamma, polygamma(1, x), exact_polygamma<1>(x), 12),
      FUNCTION(tetragamma, polygamma(2, x), exact_polygamma<2>(x), 16,
               [](Real x) { return x < 0 ? 1.0L : 0; }),
  };
}

INSTANTIATE_TEST_SUITE_P(Functions, Maths, ::testing::ValuesIn(functions()),
                         ::testing::PrintToStringParamName());

TEST(MathsValues, SineAndCosineAreAccurateAtEveryReducedZero) {
  std::vector<float> x(700'000);
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = static_cast<float>(pi / 2 * i);
  Module module("zeros");
  module.entry("main", [&](Entry& e) {
    Tensor angle = e.input("x", f32, {x.size()});
    e.output("y", where(arange(x.size()) % 2 == 0, sin(angle), cos(angle)));
  });
  for (const Backend& backend : backends()) {
    if (backend.name != "host" && backend.target.machine.has_fma)
      continue;
    runtime::Context context(backend.compile(module).load());
    Array y = context.call("main", {{"x", Array({std::ssize(x)}, x)}}).at("y");
    std::span<float> actual = y.values<float>();
    for (size_t i = 0; i < x.size(); ++i) {
      double exact = i % 2 == 0 ? std::sin(double{x[i]}) : std::cos(double{x[i]});
      ASSERT_LE(error_in_ulp(actual[i], exact, 0), 2) << backend.name << ", at " << x[i];
    }
  }
}

TEST(MathsValues, WholeResultsAreExact) {
  std::vector<double> whole, twos, tens, cubes;
  for (int i = 0; i <= 10; ++i) {
    whole.push_back(i);
    twos.push_back(std::exp2(i));
    tens.push_back(std::pow(10, i));
    cubes.push_back(i * i * i);
  }
  for (DType dtype : {f32, f64}) {
    auto apply = [&](Tensor (*op)(const Operand&), const std::vector<double>& x) {
      return elements(evaluate(
          {make_array(dtype, {std::ssize(x)}, x)}, [&](Inputs in) { return op(in[0]); },
          Accuracy::rounded));
    };
    EXPECT_EQ(apply(exp2, whole), twos);
    EXPECT_EQ(apply(exp10, whole), tens);
    EXPECT_EQ(apply(log2, twos), whole);
    EXPECT_EQ(apply(log10, tens), whole);
    EXPECT_EQ(apply(cbrt, cubes), whole);
    EXPECT_EQ(apply(cos, {0}), std::vector{1.0});
    EXPECT_EQ(apply(erf, {-HUGE_VAL, 7}), (std::vector{-1.0, 1.0}));
    EXPECT_EQ(apply(erfc, {-HUGE_VAL, 0, HUGE_VAL}), (std::vector{2.0, 1.0, 0.0}));
  }
}

TEST(MathsValues, PolygammaOfEveryOrderMatchesZeta) {
  // At 1 it is n! zeta(n + 1) but for its sign. At 1/2 it is 2^(n+1) - 1 times that, and the
  // recurrence leads on to -1/2.
  for (int n = 1; n <= 8; ++n) {
    double zeta = std::riemann_zeta(n + 1), factor = std::tgamma(n + 1) * (n % 2 == 1 ? 1 : -1);
    double at_half = (std::exp2(n + 1) - 1) * zeta;
    std::vector<double> expected{factor * zeta, factor * at_half,
                                 factor * (at_half + std::pow(-2, n + 1))};
    for (DType dtype : {f32, f64})
      EXPECT_TRUE(agree(evaluate(
                            {make_array(dtype, {3}, {1, 0.5, -0.5})},
                            [&](Inputs x) { return polygamma(n, x[0]); }, Accuracy::combined),
                        make_array(dtype, {3}, expected), Accuracy::combined))
          << "order " << n;
  }
}

TEST(MathsValues, DerivativesOfPolygammaEndByName) {
  Module module("orders");
  auto add = [&](int order) {
    module.entry("main", [&](Entry& e) {
      Tensor x = e.input("x", f32, {});
      e.output("slope", grad(polygamma(order, x), x));
    });
  };
  EXPECT_THAT([&] { add(8); },
              ThrowsMessage<Error>(HasSubstr("polygamma of order 8 has no derivative")));
  EXPECT_THAT([&] { add(9); },
              ThrowsMessage<Error>(HasSubstr("polygamma: needs an order from 0 to 8, not 9")));
}

TEST(MathsValues, IntegerPowersWrapAndTruncate) {
  Array x = make_array(i8, {9}, {0, 3, -2, 0, 1, -1, -1, 2, -2});
  Array y = make_array(i8, {9}, {0, 5, 7, -1, -3, -3, -2, -1, -1});
  EXPECT_EQ(elements(evaluate({x, y}, [](Inputs in) { return pow(in[0], in[1]); })),
            (std::vector<double>{1, 243 - 256, -128, 0, 1, -1, 1, 0, 0}));
}

TEST(MathsValues, SlopesVanishAtInfinity) {
  Array slope = evaluate({make_array(f32, {2}, {-HUGE_VAL, HUGE_VAL})}, [](Inputs in) {
    Tensor x = in[0];
    return grad(sum(arctan(x) + arcsinh(x) + erf(x) + sigmoid(x) + cbrt(x)), x);
  });
  EXPECT_EQ(elements(slope), (std::vector{0.0, 0.0}));
}

} // namespace
} // namespace ingot::testing
