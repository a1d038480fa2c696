// What the functions of floats mean: the C library's result in f64, where it has the function.
#include "compiler/interpreter/maths.h"

#include <cmath>

namespace ingot::interpreter {
namespace {

using namespace graph;

/// For x from 0 on, by the recurrence up to where four terms of the asymptotic series are enough.
long double positive_polygamma(int n, long double x) {
  auto factorial = [](int k) { return std::tgamma(k + 1.0L); };
  auto power = [&](int k) {
    long double product = 1;
    while (k-- > 0)
      product /= x;
    return product;
  };
  long double sum = 0;
  while (x < 100) {
    sum += power(n + 1);
    x += 1;
  }
  sum = (sum + power(n + 1) / 2) * factorial(n);
  sum += n == 0 ? -std::log(x) : factorial(n - 1) * power(n);
  for (auto [k, divisor] : {std::pair(2, 12), {4, -720}, {6, 30240}, {8, -1209600}})
    sum += factorial(n + k - 1) * power(n + k) / divisor;
  return n % 2 == 1 ? sum : -sum;
}

double polygamma(int n, long double x) {
  if (!(x < 0))
    return static_cast<double>(positive_polygamma(n, x));
  long double above = x - std::floor(x), below = std::ceil(x) - x, sign = n % 2 == 0 ? 1 : -1;
  if (above == 0)
    return n % 2 == 1 ? HUGE_VAL : NAN;
  // psi(x) - sign * psi(1 - x) has the period 1.
  long double periodic = positive_polygamma(n, above) - sign * positive_polygamma(n, below);
  return static_cast<double>(periodic + sign * positive_polygamma(n, 1 - x));
}

} // namespace

RealFunction real_function(mlir::Operation* op) {
  auto unary = [](double (*f)(double)) { return [=](double x, double) { return f(x); }; };
  auto binary = [](double (*f)(double, double)) { return f; };
  return llvm::TypeSwitch<mlir::Operation*, RealFunction>(op)
      .Case([&](Expm1Op) { return unary(std::expm1); })
      .Case([&](Log1pOp) { return unary(std::log1p); })
      .Case([&](Log2Op) { return unary(std::log2); })
      .Case([&](Log10Op) { return unary(std::log10); })
      .Case([&](CbrtOp) { return unary(std::cbrt); })
      .Case([&](HypotOp) { return binary(std::hypot); })
      .Case([&](SigmoidOp) {
        return unary([](double x) { return static_cast<double>(1 / (1 + std::exp(-1.0L * x))); });
      })
      .Case([&](SinOp) { return unary(std::sin); })
      .Case([&](CosOp) { return unary(std::cos); })
      .Case([&](TanOp) { return unary(std::tan); })
      .Case([&](AsinOp) { return unary(std::asin); })
      .Case([&](AcosOp) { return unary(std::acos); })
      .Case([&](Atan2Op) { return binary(std::atan2); })
      .Case([&](SinhOp) { return unary(std::sinh); })
      .Case([&](CoshOp) { return unary(std::cosh); })
      .Case([&](AsinhOp) { return unary(std::asinh); })
      .Case([&](AcoshOp) { return unary(std::acosh); })
      .Case([&](AtanhOp) { return unary(std::atanh); })
      .Case([&](ErfOp) { return unary(std::erf); })
      .Case([&](ErfcOp) { return unary(std::erfc); })
      .Case([&](LgammaOp) {
        // std::lgamma writes the sign to a global.
        return unary([](double x) {
          int sign = 0;
          return ::lgamma_r(x, &sign);
        });
      })
      .Case([&](PolygammaOp o) {
        return [n = static_cast<int>(o.getOrder())](double x, double) { return polygamma(n, x); };
      })
      .Case([&](GammaSampleOp) { return binary([](double, double sample) { return sample; }); })
      .DefaultUnreachable("an elementwise op without a meaning");
}

} // namespace ingot::interpreter
