#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;
using Shapes = std::pair<Shape, Shape> (*)(Case&);

CaseSpec product(const char* name, Shapes shapes, const DTypes& dtypes = floats) {
  return {name, dtypes, combined, [=](Case& c) {
            Tensor a = c.input(shapes(c).first);
            return matmul(a, c.input(shapes(c).second));
          }};
}

const Family products("products", [] {
  using P = std::pair<Shape, Shape>;
  return std::vector<CaseSpec>{
      product("symbolic", [](Case& c) { return P{{c.n, c.m}, {c.m, c.n + c.m}}; },
              {f32, f64, i32, u8}),
      product("constant", [](Case&) { return P{{13, 75}, {75, 83}}; }),
      product("one_row", [](Case& c) { return P{{1, c.n}, {c.n, 150}}; }),
      product("one_column", [](Case& c) { return P{{c.n, c.m}, {c.m, 1}}; }),
      product("outer", [](Case& c) { return P{{c.n, 1}, {1, c.m}}; }),
      product("nothing_summed", [](Case&) { return P{{2, 0}, {0, 3}}; }),
      product("dot", [](Case& c) { return P{{c.m}, {c.m}}; }),
      product("vector_matrix", [](Case& c) { return P{{c.n}, {c.n, c.m}}; }),
      product("batched", [](Case& c) { return P{{3, c.n, 9}, {3, 9, c.m}}; }),
      product("shared_right", [](Case& c) { return P{{c.n, 3, c.m}, {c.m, 19}}; }),
      product("shared_left", [](Case& c) { return P{{7, c.m}, {c.n, c.m, 5}}; }),
      product("broadcast_batches", [](Case& c) { return P{{2, 1, c.n, 4}, {3, 4, c.m}}; })};
});

const Family layouts("product_layouts", [] {
  std::vector<CaseSpec> cases;
  for (int flags = 1; flags < 8; ++flags) {
    cases.push_back({"transposed_" + std::to_string(flags), flags == 3 ? floats : DTypes{f32},
                     combined, [=](Case& c) {
                       Tensor a = flags & 1 ? transpose(c.input({c.m, c.n})) : c.input({c.n, c.m});
                       Tensor b = flags & 2 ? transpose(c.input({71, c.m})) : c.input({c.m, 71});
                       return flags & 4 ? transpose(matmul(a, b)) : matmul(a, b);
                     }});
  }
  auto add = [&](const char* name, const DTypes& dtypes, Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, combined, build});
  };
  add("packed", floats, [](Case& c) { return matmul(c.input({c.n, 50}), c.weight({50, 275})); });
  add("packed_transposed", {f32},
      [](Case& c) { return matmul(c.input({c.n, 33}), transpose(c.weight({10, 33}))); });
  add("packed_batched", {f32},
      [](Case& c) { return matmul(c.input({2, c.n, 9}), c.weight({2, 9, 21})); });
  add("packed_vector", {f32}, [](Case& c) { return matmul(c.weight({140, 19}), c.input({19})); });
  add("packed_constant", {f32}, [](Case& c) {
    std::vector<float> values(size_t{7} * 19);
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<float>(i % 11) - 5;
    return matmul(c.input({c.n, 7}), constant({7, 19}, values));
  });
  add("both_ways", {f32}, [](Case& c) {
    Tensor w = c.weight({20, 23});
    return matmul(matmul(c.input({c.n, 20}), w), transpose(w));
  });
  add("heads", floats, [](Case& c) {
    Tensor q = transpose(reshape(c.input({c.n, 18}), {c.n, 2, 9}), {1, 0, 2});
    return matmul(q, transpose(reshape(c.input({c.m, 18}), {c.m, 2, 9}), {1, 2, 0}));
  });
  add("regrouped_operands", {f32}, [](Case& c) {
    Tensor a = reshape(transpose(c.input({2, c.n, 6}), {1, 0, 2}), {c.n, 12});
    return matmul(a, reshape(transpose(c.input({3, 12, 7}), {1, 0, 2}), {12, 21}));
  });
  add("einsum", floats, [](Case& c) {
    Tensor q = c.input({c.n, 2, 9}), k = c.input({c.m, 2, 9});
    return einsum("shd,thd,thv->hsv", {q, k, c.input({c.m, 2, 3})});
  });
  add("diagonal", floats, [](Case& c) { return einsum("iji->ij", {c.input({c.n, 3, c.n})}); });
  add("tensordot", floats, [](Case& c) {
    Tensor a = c.input({c.n, 4, c.m});
    return tensordot(a, c.input({c.m, 11, c.n}), {0, 2}, {2, 0});
  });
  add("sliced_rows", floats, [](Case& c) {
    Tensor a = c.input({c.n + 4, 75}), start = c.input(i32, {}, {0, 4, false});
    return matmul(dynamic_slice(a, 0, start, c.n), c.input({75, c.m}));
  });
  add("sliced_batches", {f32}, [](Case& c) {
    Tensor a = c.input({2, c.n + 4, c.m}), start = c.input(i32, {}, {0, 4, false});
    return matmul(dynamic_slice(a, 1, start, c.n), c.input({2, c.m, 19}));
  });
  add("sliced_padding", {f32}, [](Case& c) {
    Tensor a = pad(c.input({c.n, 75}), {{5, 5}, {0, 0}}), start = c.input(i32, {}, {0, 4, false});
    return matmul(dynamic_slice(a, 0, start, c.n + 6), c.input({75, 19}));
  });
  add("repeated_operand", {f32}, [](Case& c) {
    Tensor a = broadcast_to(c.input({c.n, 1}), {c.n, c.m});
    return matmul(a, ones(c.dtype, {c.m, 9}));
  });
  return cases;
});

} // namespace
} // namespace ingot::testing
