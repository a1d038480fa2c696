#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;
using Reduce = Tensor (*)(const Operand&, const Axes&, bool);

void add_reduction(std::vector<CaseSpec>& cases, const std::string& name, const DTypes& dtypes,
                   Accuracy accuracy, Reduce reduce, Domain domain = {}) {
  auto add = [&](const char* suffix, const DTypes& types, const Axes& axes, Shape (*shape)(Case&)) {
    cases.push_back({name + suffix, types, accuracy,
                     [=](Case& c) { return reduce(c.input(shape(c), domain), axes, false); }});
  };
  auto matrix = [](Case& c) { return Shape{c.n, c.m}; };
  auto box = [](Case& c) { return Shape{c.n, 3, c.m}; };
  add("_rows", dtypes, -1, matrix);
  add("_columns", dtypes, 0, matrix);
  add("_all", dtypes, Axes::all(), matrix);
  add("_middle", floats, 1, box);
  add("_outer", floats, {0, 2}, box);
  add("_constant", {f32}, 1, [](Case& c) { return Shape{c.n, 43}; });
}

const Family reductions("reductions", [] {
  std::vector<CaseSpec> cases;
  const DTypes few{f32, f64, i32, u8, boolean};
  add_reduction(cases, "sum", few, combined, sum);
  add_reduction(cases, "prod", {f32, f64, i64}, combined, prod, {0.8, 1.2});
  add_reduction(cases, "mean", floats, combined, mean);
  add_reduction(cases, "max", few, exact, max);
  add_reduction(cases, "min", few, exact, min);
  cases.push_back({"var", floats, combined, [](Case& c) { return var(c.input({c.n, c.m}), 1); }});
  cases.push_back({"norm", floats, combined, [](Case& c) { return norm(c.input({c.n, c.m}), 0); }});
  cases.push_back(
      {"norm_3", floats, combined, [](Case& c) { return norm(c.input({c.n, c.m}), 1, false, 3); }});
  cases.push_back(
      {"logsumexp", floats, combined, [](Case& c) { return logsumexp(c.input({c.n, c.m}), 1); }});
  cases.push_back({"long_columns", {f32, i32}, combined, [](Case& c) {
                     Tensor x = c.input({c.n * 9, 19}, {-2, 2, false});
                     return sum(x * sum(x, 0), 0);
                   }});
  cases.push_back({"any_all", {f32, boolean}, exact, [](Case& c) {
                     return all(any(c.input({c.n, c.m, 2}), 2), 0);
                   }});
  cases.push_back({"keepdims", floats, combined,
                   [](Case& c) { return sum(c.input({c.n, 2, c.m}), {0, -1}, true); }});
  cases.push_back(
      {"unit_axis", floats, combined, [](Case& c) { return sum(c.input({c.n, 1}), 1); }});
  cases.push_back(
      {"empty_axis", floats, exact, [](Case& c) { return prod(c.input({c.n, 0}), 1); }});
  cases.push_back({"no_axis", floats, exact, [](Case& c) { return sum(c.input({c.n, c.m}), {}); }});
  return cases;
});

const Family softmaxes("softmax", [] {
  std::vector<CaseSpec> cases;
  for (int axis : {0, 1, 2}) {
    std::string suffix = "_" + std::to_string(axis);
    cases.push_back({"softmax" + suffix, floats, combined,
                     [=](Case& c) { return softmax(c.input({c.n, 3, c.m}, {-9, 9}), axis); }});
    cases.push_back({"log_softmax" + suffix, floats, combined,
                     [=](Case& c) { return log_softmax(c.input({c.n, 3, c.m}, {-9, 9}), axis); }});
  }
  cases.push_back({"huge_logits", {f32}, combined, [](Case& c) {
                     return softmax(c.input({c.n, 10}, {-500, 500}));
                   }});
  cases.push_back({"cross_entropy", floats, combined, [](Case& c) {
                     Tensor logits = c.input({c.n, 11});
                     return nn::cross_entropy(logits, c.input(i32, {c.n}, {0, 10, false}));
                   }});
  cases.push_back({"cross_entropy_spatial", floats, combined, [](Case& c) {
                     Tensor logits = c.input({c.n, 3, c.m});
                     return nn::cross_entropy(logits, c.input(u8, {c.n, c.m}, {0, 2, false}));
                   }});
  return cases;
});

} // namespace
} // namespace ingot::testing
