#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

CaseSpec take_case(const char* name, const DTypes& dtypes, int axis, Shape (*table)(Case&),
                   Shape (*picks)(Case&), DType index_type = i32) {
  return {name, dtypes, exact, [=](Case& c) {
            Tensor x = c.input(table(c));
            return take(x, c.input(index_type, picks(c), indices(5)), axis);
          }};
}

const Family indexing("indexing", [] {
  auto list = [](Case& c) { return Shape{c.n}; };
  return std::vector<CaseSpec>{
      take_case(
          "rows", some_types, 0, [](Case& c) { return Shape{5, c.m}; }, list),
      take_case(
          "columns", some_types, -1, [](Case& c) { return Shape{c.m, 5}; }, list, i64),
      take_case(
          "elements", floats, 0, [](Case&) { return Shape{5}; }, list, u8),
      take_case(
          "middle", floats, 1, [](Case& c) { return Shape{2, 5, c.m}; },
          [](Case& c) { return Shape{c.n, 3}; }),
      take_case(
          "one", floats, 0, [](Case& c) { return Shape{5, c.m}; }, [](Case&) { return Shape{}; }),
      {"flattened", floats, exact,
       [](Case& c) {
         Tensor x = transpose(c.input({3, 4}));
         return take(x, c.input(i32, {c.n, c.m}, indices(12)));
       }},
      {"twice", floats, exact,
       [](Case& c) {
         Tensor x = c.input({5, c.m}) * 2;
         Tensor once = take(x, c.input(i32, {7}, indices(5)), 0);
         return take(once, c.input(i32, {c.n}, indices(7)), 0);
       }},
      {"computed",
       {i64},
       exact,
       [](Case& c) { return take(arange(9) * 3, c.input({c.n}, indices(9))); }},
      {"take_along_axis", floats, exact,
       [](Case& c) {
         Tensor x = c.input({c.n, 5});
         return take_along_axis(x, c.input(i32, {c.n, c.m}, indices(5)), 1);
       }},
      {"scatter_rows", some_types, exact,
       [](Case& c) {
         Tensor x = c.input({5, c.m}), at = c.input(i32, {c.n, 1}, indices(5));
         return scatter(x, at, c.input({c.n, c.m}), 0);
       }},
      {"scatter_elements", floats, exact,
       [](Case& c) {
         Tensor x = c.input({5, c.m}), at = c.input(i64, {c.n, c.m}, indices(5));
         return scatter(x, at, c.input({c.n, c.m}), 0);
       }},
      {"scatter_add",
       {f32, f64, i16},
       combined,
       [](Case& c) {
         Tensor x = c.input({c.n, 5}), at = c.input(i32, {c.n, c.m}, indices(5));
         return scatter_add(x, at, c.input({c.m}), 1);
       }},
      {"one_hot",
       {f32, boolean},
       exact,
       [](Case& c) { return one_hot(c.input(i32, {c.n}, indices(11)), 11, c.dtype); }},
      {"tied_embedding", floats, combined, [](Case& c) {
         Tensor table = c.weight({21, 10});
         Tensor rows = take(table, c.input(i32, {c.n}, indices(21)), 0);
         return matmul(rows * c.input({c.n, 10}), transpose(table));
       }}};
});

} // namespace
} // namespace ingot::testing
