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
      binary("left_shift", integers, exact, ingot::operator<<, wide, {-2, 70}),
      binary("logical_xor", {f32, u8}, exact, logical_xor),
      unary("invert", {i16, u64, boolean}, exact, ingot::operator~),
      unary("isnan", floats, exact, isnan),
      unary("isinf", floats, exact, isinf),
      {"bitcast",
       {f32},
       exact,
       [](Case& c) { return bitcast(c.input({c.n, c.m}, {-2, 2, false}), i32); }},
      {"bitcast_back",
       {u16},
       exact,
       [](Case& c) { return bitcast(c.input({c.n, c.m}, {0, 65535}), f16); }},
      {"where", some_types, exact, [](Case& c) {
         Tensor condition = c.input(boolean, {c.n, c.m}), a = c.input({c.m});
         return where(condition, a, c.input({c.n, 1}));
       }}};
});

const Family rounding("rounding", [] {
  const DTypes dividends{f32, f64, i8, i32, i64, u16, u64};
  // Near a divisor of 0 the jumps lie too close together for finite differences.
  auto by_any = [&](const char* name, Tensor (*op)(const Operand&, const Operand&)) {
    CaseSpec spec = binary(name, dividends, exact, op, wide, {-4, 4});
    spec.is_smooth = false;
    return spec;
  };
  return std::vector<CaseSpec>{
      by_any("floor_divide", floor_divide),
      by_any("trunc_divide", trunc_divide),
      binary("floor_divide_slope", {f64}, exact, floor_divide, {-9, 9}, {1, 4}),
      binary("remainder", dividends, exact, remainder, {-9, 9}, {1, 4}),
      binary("fmod", {f32, f64, i8, i64}, exact, fmod, {-9, 9}, {-4, -1}),
      unary("floor", floats, exact, floor, wide),
      unary("ceil", floats, exact, ceil),
      unary("trunc", floats, exact, trunc),
      unary("round", floats, exact, round, wide),
      unary("sign", {f32, f64, i8, u32}, exact, sign),
      unary("flush_tiny", floats + halves, exact, flush_tiny),
      {"clip", {f32, f64, i16}, exact, [](Case& c) {
         Tensor x = c.input({c.n, c.m}), low = c.input({c.m}, {-2, 0});
         return clip(x, low, c.input({c.n, 1}, {-1, 2}));
       }}};
});

const Family half_precision("halves", [] {
  std::vector<CaseSpec> cases{binary("add", halves, exact, ingot::operator+),
                              binary("divide", halves, exact, ingot::operator/, {}, positive),
                              binary("less", halves, exact, ingot::operator<),
                              binary("maximum", halves, exact, maximum),
                              unary("relu", halves, exact, relu),
                              unary("exp", halves, rounded, exp),
                              unary("sqrt", halves, exact, sqrt, positive)};
  auto add = [&](const char* name, Accuracy accuracy, Tensor (*build)(Case&)) {
    cases.push_back({name, halves, accuracy, build});
  };
  add("chain", exact, [](Case& c) { return (c.input({c.n, c.m}) * 3.1 + 0.7) * 0.3; });
  add("moved", exact,
      [](Case& c) { return pad(transpose(c.input({c.n, c.m})), {{1, 0}, {0, 2}}); });
  add("sum", combined, [](Case& c) { return sum(c.input({c.n, c.m}), 0); });
  add("softmax", combined, [](Case& c) { return softmax(c.input({c.n, c.m})); });
  add("cumsum", combined, [](Case& c) { return cumsum(c.input({c.n, c.m}), 1); });
  add("argsort", exact, [](Case& c) { return argsort(c.input({c.n, c.m})); });
  add("take", exact, [](Case& c) {
    Tensor table = c.input({5, c.m});
    return take(table, c.input(i32, {c.n}, indices(5)), 0);
  });
  add("matmul", combined,
      [](Case& c) { return matmul(c.input({c.n, 40}), transpose(c.weight({21, 40}))); });
  for (DType other : {f16, bf16, f32, f64, i8, u64, boolean}) {
    cases.push_back({"to_" + to_string(other), halves, exact,
                     [=](Case& c) { return cast(c.input({c.n, c.m}, wide), other); }});
    cases.push_back(
        {"from_" + to_string(other), halves, exact,
         [=](Case& c) { return cast(c.input(other, {c.n, c.m}, {-7e4, 7e4}), c.dtype); }, false});
  }
  return cases;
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
