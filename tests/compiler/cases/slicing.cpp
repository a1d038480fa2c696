#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

const Family slicing("slicing", [] {
  std::vector<CaseSpec> cases;
  const std::pair<const char*, Slice> ranges[] = {{"tail", {1}},
                                                  {"inner", {2, -1}},
                                                  {"last", {-3}},
                                                  {"every_third", {1, {}, 3}},
                                                  {"backwards", {-2, 0, -2}},
                                                  {"nothing", {4, 2}}};
  for (const auto& [name, range] : ranges)
    for (int axis : {0, 1})
      cases.push_back({name + std::to_string(axis), {axis ? f64 : f32}, exact, [=](Case& c) {
                         return slice(c.input({c.n, c.m}), axis, range);
                       }});

  auto add = [&](const char* name, const DTypes& dtypes, Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, exact, build});
  };
  add("flip", some_types, [](Case& c) { return flip(c.input({c.n, c.m})); });
  add("symbolic_bound", floats, [](Case& c) { return slice(c.input({c.n}), 0, {.stop = c.m}); });
  add("dynamic_rows", some_types, [](Case& c) {
    Tensor x = c.input({c.n + 4, c.m});
    return dynamic_slice(x, 0, c.input(i32, {}, {0, 4, false}), c.n);
  });
  add("dynamic_columns", floats, [](Case& c) {
    Tensor x = c.input({c.n, 30});
    return dynamic_slice(x, 1, c.input(i64, {}, {-30, -19, false}), 19);
  });
  add("update_rows", some_types, [](Case& c) {
    Tensor x = c.input({c.n + 4, c.m}), start = c.input(u8, {}, {0, 4, false});
    return update_slice(x, 0, start, c.input({c.n, c.m}));
  });
  add("update_columns", floats, [](Case& c) {
    Tensor x = c.input({c.n, c.m + 3}), start = c.input(i32, {}, {0, 3, false});
    return update_slice(x, 1, start, c.input({c.n, c.m}));
  });
  add("gated_halves", floats, [](Case& c) {
    std::vector<Tensor> halves = split(c.input({c.n, 2 * c.m}) * 2, 2, -1);
    return halves[0] * halves[1];
  });
  add("chunks_reversed", floats, [](Case& c) {
    std::vector<Tensor> parts = chunk(c.input({c.n, c.m}), 3, 1);
    return concatenate({parts[2], parts[1], parts[0]}, 1);
  });
  add("concatenate", some_types, [](Case& c) {
    Tensor a = c.input({c.n, 9}), b = c.input({c.m, 9});
    return concatenate({a, b, a});
  });
  add("stack", floats, [](Case& c) {
    Tensor a = c.input({c.n, c.m});
    return stack({a, a * 2, -a}, -1);
  });
  add("pad_zeros", some_types,
      [](Case& c) { return pad(c.input({c.n, c.m}), {{1, 2}, {3, c.n}}); });
  add("pad_value", floats,
      [](Case& c) { return pad(c.input({c.n, c.m}), {{0, 2}, {1, 0}}, PadMode::constant, 7); });
  add("pad_reflect", floats, [](Case& c) {
    return pad(c.input({c.n, 1, c.m}) + c.input({4, 1}), {{}, {3, 2}, {}}, PadMode::reflect);
  });
  add("pad_edge", floats,
      [](Case& c) { return pad(c.input({c.n, c.m + 1}), {{}, {3, 2}}, PadMode::edge); });
  add("pad_computed", floats,
      [](Case& c) { return slice(pad(c.input({c.n, c.m}) + 1, {{2, 2}, {1, 1}}), 0, {1, {}, 2}); });
  add("tile", floats, [](Case& c) { return tile(c.input({c.n, c.m}), {2, 1, 3}); });
  add("squeeze", floats, [](Case& c) { return squeeze(c.input({1, c.n, 1})); });
  add("triangles", some_types, [](Case& c) { return triu(tril(c.input({2, c.n, c.m}), 3), -1); });
  cases.push_back({"padded_product", floats, combined, [](Case& c) {
                     Tensor a = pad(c.input({c.n, c.m}), {{1, 0}, {0, 2}});
                     return matmul(a, pad(c.input({c.m, 9}), {{1, 1}, {4, 5}}));
                   }});
  return cases;
});

} // namespace
} // namespace ingot::testing
