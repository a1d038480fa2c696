// Ops whose result depends on the order of elements.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

const Family ordering("ordering", [] {
  std::vector<CaseSpec> cases;
  const DTypes keys{f32, f64, i8, u64, boolean};
  for (int axis : {0, 1}) {
    std::string suffix = "_" + std::to_string(axis);
    auto add = [&](const char* name, const DTypes& dtypes, Accuracy accuracy,
                   std::function<Tensor(Case&)> build) {
      cases.push_back({name + suffix, dtypes, accuracy, std::move(build)});
    };
    add("cumsum", {f32, f64, i32}, combined,
        [=](Case& c) { return cumsum(c.input({c.n, c.m}), axis); });
    add("cumprod", {f32, f64, i64}, combined,
        [=](Case& c) { return cumprod(c.input({c.n, c.m}, {0.8, 1.2}), axis); });
    add("argsort", keys, exact, [=](Case& c) { return argsort(c.input({c.n, c.m}), axis); });
    add("sort_down", floats, exact, [=](Case& c) { return sort(c.input({c.n, c.m}), axis, true); });
    add("argmax", keys, exact, [=](Case& c) { return argmax(c.input({c.n, c.m}), axis); });
    add("argmin", {f32}, exact, [=](Case& c) { return argmin(c.input({c.n, c.m}), axis, true); });
  }
  cases.push_back({"cumsum_flat", floats, combined,
                   [](Case& c) { return tanh(cumsum(c.input({c.n, 2}) / 4)); }});
  cases.push_back(
      {"argmax_all", {f32}, exact, [](Case& c) { return argmax(c.input({c.n, 2, c.m})); }});
  cases.push_back({"argsort_one_row", {f32}, exact, [](Case& c) {
                     return argsort(c.input({c.n * c.m}), 0, true);
                   }});
  cases.push_back(
      {"argsort_unit", {f32}, exact, [](Case& c) { return argsort(c.input({c.n, 1})); }});
  cases.push_back(
      {"top_k", floats, exact, [](Case& c) { return top_k(c.input({c.n, c.m + 3}), 3).values; }});
  return cases;
});

} // namespace
} // namespace ingot::testing
