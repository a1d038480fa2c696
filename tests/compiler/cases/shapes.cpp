#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

const Family shapes("shapes", [] {
  return std::vector<CaseSpec>{
      {"reshape", some_types, exact,
       [](Case& c) { return reshape(c.input({c.n, 6, c.m}), {c.m * 2, 3, c.n}); }},
      {"transpose", some_types, exact, [](Case& c) { return transpose(c.input({c.n, c.m})); }},
      {"permute", floats, exact,
       [](Case& c) { return transpose(c.input({c.n, 2, c.m, 3}), {2, 0, 3, 1}); }},
      {"split_heads", floats, exact,
       [](Case& c) { return transpose(reshape(c.input({c.n, 36}), {c.n, 3, 12}), {1, 0, 2}); }},
      {"flatten_transposed", floats, exact,
       [](Case& c) { return reshape(transpose(c.input({c.n, c.m})), {-1}); }},
      {"regroup_transposed", floats, exact,
       [](Case& c) { return transpose(reshape(transpose(c.input({c.n, 6})), {2 * c.n, 3})); }},
      {"broadcast", some_types, exact,
       [](Case& c) { return broadcast_to(c.input({c.n, 1}), {2, c.n, c.m}); }},
      {"expand_dims", floats, exact, [](Case& c) { return expand_dims(c.input({c.n}), {0, -1}); }},
      {"outer_sum", floats, exact,
       [](Case& c) {
         Tensor column = c.input({c.n, 1});
         return column + c.input({c.m});
       }},
      {"unproved_equality", floats, exact,
       [](Case& c) {
         Tensor x = c.input({c.n});
         return x * c.input({minimum(c.n, 500)});
       }},
      {"remainders_as_extents",
       {i64},
       exact,
       [](Case& c) { return reshape(arange(c.n % 4), {-1, 1}) + arange(c.m - minimum(c.m, 3)); }},
      {"scalar", floats, exact, [](Case& c) { return c.input({}) * 3; }},
      {"sizes_as_values", numbers, exact,
       [](Case& c) { return c.input({c.n}) * c.m + (c.n + 1) / 2; }},
      {"arange",
       {i64},
       exact,
       [](Case& c) { return reshape(arange(c.n * c.m), {c.n, c.m}) * arange(c.m); }},
      {"constant", floats, exact,
       [](Case& c) { return c.input({c.n, 3}) * cast(constant<int>({3}, {1, -2, 3}), c.dtype); }},
      {"full", every_type, exact, [](Case& c) { return full(c.dtype, {c.n, 3}, 1); }},
      {"random_bits",
       {u64},
       exact,
       [](Case& c) { return random_bits(c.input({}, {0, 1e18}), {c.n, c.m}); }},
      {"random_uniform", floats, exact,
       [](Case& c) { return random_uniform(c.input(u64, {}), c.dtype, {c.n, c.m}, -1, 3); }}};
});

} // namespace
} // namespace ingot::testing
