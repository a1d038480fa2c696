#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

CaseSpec unary(const char* name, const DTypes& dtypes, Accuracy accuracy,
               Tensor (*op)(const Operand&), Domain domain = {}) {
  return {name, dtypes, accuracy, [=](Case& c) { return op(c.input({c.n, c.m}, domain)); }};
}

CaseSpec binary(const char* name, const DTypes& dtypes, Accuracy accuracy,
                Tensor (*op)(const Operand&, const Operand&), Domain left = {}, Domain right = {}) {
  return {name, dtypes, accuracy, [=](Case& c) {
            Tensor a = c.input({c.n, c.m}, left);
            return op(a, c.input({c.n, c.m}, right));
          }};
}

const Family arithmetic("arithmetic", [] {
  std::vector<CaseSpec> cases{
      binary("add", numbers, exact, ingot::operator+),
      binary("subtract", numbers, exact, ingot::operator-),
      binary("multiply", numbers, exact, ingot::operator*, wide, wide),
      binary("divide", floats + DTypes{i32}, exact, ingot::operator/, {}, positive),
      binary("maximum", every_type, exact, maximum),
      binary("minimum", every_type, exact, minimum),
      binary("pow", floats, rounded, pow, positive),
      unary("negative", numbers, exact, ingot::operator-),
      unary("abs", numbers, exact, abs),
      unary("relu", floats + DTypes{i32}, exact, relu),
      unary("sqrt", floats, exact, sqrt, positive),
      unary("exp", floats, rounded, exp),
      unary("log", floats, rounded, log, positive),
      unary("tanh", floats, rounded, tanh),
      {"stop_gradient", floats, exact,
       [](Case& c) {
         Tensor x = c.input({c.n});
         return x * stop_gradient(x);
       },
       false}};
  for (double exponent : {-1.0, 0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0})
    cases.push_back({"pow_" + std::to_string(exponent), floats, rounded,
                     [=](Case& c) { return pow(c.input({c.n, c.m}, positive), exponent); }});
  return cases;
});

const Family logic("logic", [] {
  const DTypes bits = integers + DTypes{boolean}, ordered{f32, f64, i8, i64, u32, boolean};
  return std::vector<CaseSpec>{
      binary("equal", ordered, exact, ingot::operator==),
      binary("not_equal", ordered, exact, ingot::operator!=),
      binary("less", ordered, exact, ingot::operator<),
      binary("less_equal", ordered, exact, ingot::operator<=),
      binary("greater", ordered, exact, ingot::operator>),
      binary("greater_equal", ordered, exact, ingot::operator>=),
      binary("and", bits, exact, ingot::operator&, wide, wide),
      binary("or", bits, exact, ingot::operator|, wide, wide),
      binary("xor", bits, exact, ingot::operator^, wide, wide),
      binary("right_shift", integers, exact, ingot::operator>>, wide, {-2, 70}),
      {"where", some_types, exact, [](Case& c) {
         Tensor condition = c.input(boolean, {c.n, c.m}), a = c.input({c.m});
         return where(condition, a, c.input({c.n, 1}));
       }}};
});

const Family casts("casts", [] {
  std::vector<CaseSpec> cases;
  for (DType to : every_type)
    cases.push_back({"to_" + to_string(to), every_type, exact,
                     [=](Case& c) { return cast(c.input({c.n, c.m}, {-300, 300}), to); },
                     to == f64});
  return cases;
});

} // namespace
} // namespace ingot::testing
