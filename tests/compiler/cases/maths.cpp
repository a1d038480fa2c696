#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

constexpr Domain inside_one{-0.9, 0.9}, above_one{1.1, 9}, several_turns{-20, 20};

CaseSpec unary(const char* name, Tensor (*op)(const Operand&), Domain domain = {},
               const DTypes& dtypes = floats, Accuracy accuracy = rounded) {
  return {name, dtypes, accuracy, [=](Case& c) { return op(c.input({c.n * c.m}, domain)); }};
}

CaseSpec binary(const char* name, Tensor (*op)(const Operand&, const Operand&),
                const DTypes& dtypes, Domain left = {}, Domain right = {}) {
  return {name, dtypes, rounded, [=](Case& c) {
            Tensor a = c.input({c.n * c.m}, left);
            return op(a, c.input({c.n * c.m}, right));
          }};
}

const Family exponentials("exponentials", [] {
  return std::vector<CaseSpec>{unary("square", square, {}, {f64, i16}, exact),
                               unary("reciprocal", reciprocal, positive, {f64, i32}, exact),
                               unary("rsqrt", rsqrt, positive, {f16, f64}, exact),
                               unary("cbrt", cbrt, positive),
                               unary("exp2", exp2),
                               unary("exp10", exp10),
                               unary("expm1", expm1),
                               unary("log2", log2, positive),
                               unary("log10", log10, positive),
                               unary("log1p", log1p, inside_one, floats + halves),
                               unary("sigmoid", sigmoid, several_turns),
                               unary("sinh", sinh),
                               unary("cosh", cosh),
                               unary("arcsinh", arcsinh),
                               unary("arccosh", arccosh, above_one),
                               unary("arctanh", arctanh, inside_one),
                               binary("hypot", hypot, floats),
                               binary("pow", pow, {i8, i32, i64, u8, u64}, {-5, 5}, {-3, 70}),
                               {"constant_powers", {i32, i64}, exact, [](Case& c) {
                                  Tensor x = c.input({c.n}, {-3, 3});
                                  return pow(x, -1) + pow(x, 0) + pow(x, 3) + pow(x, 21);
                                }}};
});

const Family angles("angles", [] {
  return std::vector<CaseSpec>{unary("sin", sin, several_turns, floats + halves),
                               unary("cos", cos, several_turns),
                               unary("tan", tan, {-1.4, 1.4}),
                               unary("arcsin", arcsin, inside_one),
                               unary("arccos", arccos, inside_one),
                               unary("arctan", arctan, several_turns),
                               binary("arctan2", arctan2, floats + halves),
                               {"sum_of_sines", floats, combined, [](Case& c) {
                                  Tensor x = c.input({c.n, c.m});
                                  return sum(sin(x) * cos(c.input({c.n, 1})), 1);
                                }}};
});

const Family special_functions("special_functions", [] {
  // Near its zeros, a gamma function's error is absolute. Near its poles, differences are noise.
  return std::vector<CaseSpec>{
      unary("erf", erf, {-5, 5}, floats + halves),
      unary("erfc", erfc, {-3, 9}),
      unary("lgamma", lgamma, {0.25, 15}, floats, combined),
      unary("digamma", digamma, {-2.7, -2.3}, floats, combined),
      {"polygamma", floats, rounded,
       [](Case& c) { return polygamma(2, c.input({c.n * c.m}, {0.25, 15, false})); }},
      {"second_derivatives", {f64}, combined, [](Case& c) {
         Tensor x = c.input({c.n}, {0.2, 0.8, false});
         Tensor y = erf(x) + lgamma(x) + tan(x) + arcsin(x) + arctan(x) + arctanh(x) + arcsinh(x) +
                    arccosh(x + 1) + cosh(x) + cbrt(x) + log1p(x) + sigmoid(x);
         return grad(sum(y), x);
       }}};
});

} // namespace
} // namespace ingot::testing
