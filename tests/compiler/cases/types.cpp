// Each primitive that is not elementwise, for every element type that it takes.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

const Family types("types", [] {
  std::vector<CaseSpec> cases;
  // The other families have f32 and f64.
  const DTypes others = halves + integers;
  auto add = [&](const char* name, const DTypes& dtypes, Accuracy accuracy,
                 Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, accuracy, build, /*is_smooth=*/false});
  };
  add("moved", others, exact, [](Case& c) {
    Tensor x = c.input({c.n, 5}), at = c.input(i32, {c.n, 3}, indices(5));
    Tensor mixed = scatter(x, at, take_along_axis(flip(x), at, 1), 1);
    return transpose(concatenate({update_slice(mixed, 1, 1, slice(x, 1, {3})), x}));
  });
  add("extremes", others, exact, [](Case& c) { return max(min(c.input({c.n, 3, c.m}), 1), 1); });
  add("sorted", others, exact, [](Case& c) { return argsort(c.input({c.n, c.m})); });
  add("summed", integers, exact, [](Case& c) {
    Tensor x = c.input({c.n, c.m}, wide), at = c.input(i32, {c.n, 1}, indices(4));
    return matmul(scatter_add(zeros(c.dtype, {4, c.m}), at, x, 0), transpose(x));
  });
  add("divided", integers, exact, [](Case& c) {
    Tensor a = c.input({c.m}, wide), b = c.input({c.m}, {-4, 4});
    return stack({floor_divide(a, b), a % b, where(a < b, a, b)});
  });
  // Rows whose remainder is one lane, in a type narrower than that of the computation.
  add("narrowed", {i8, i16, u32}, exact,
      [](Case& c) { return cast(c.input(i64, {c.n, 1}) * c.input(i64, {65}), c.dtype); });
  // Under vmap, this has the highest rank.
  add("rank_7", {f32}, combined, [](Case& c) {
    Tensor x = c.input({2, c.n, 1, 2, 1, 2, 2});
    return sum(transpose(x * 2) * flip(transpose(x)), {1, 3}, true);
  });
  return cases;
});

} // namespace
} // namespace ingot::testing
