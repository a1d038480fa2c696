#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

constexpr Domain small{-1, 1};

const Family attentions("attention", [] {
  std::vector<CaseSpec> cases;
  auto add = [&](const char* name, const DTypes& dtypes, Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, combined, build});
  };
  add("masked", floats, [](Case& c) {
    Tensor q = c.input({2, c.n, 7}), k = c.input({2, c.m, 7}), v = c.input({2, c.m, 19});
    Tensor mask = c.input(boolean, {c.n, c.m});
    return attention(q, k, v, {.mask = mask, .bias = c.input({2, 1, c.m})});
  });
  add("grouped_window", {f32}, [](Case& c) {
    Tensor q = transpose(c.input({c.m, 4, 16}, small), {1, 0, 2}), kv = c.input({2, c.m + c.n, 16});
    Tensor y = attention(q, kv, kv, {.causal = true, .window = 9});
    return tanh(reshape(transpose(y, {1, 0, 2}), {c.m, 64}));
  });
  add("one_query", {f32}, [](Case& c) {
    Tensor q = c.input({1, c.n}, small), k = c.input({c.m * 7, c.n}, small);
    return attention(q, k, c.input({c.m * 7, 70}), {.scale = 0.25});
  });
  add("short_last_panel", {f32}, [](Case& c) {
    Tensor x = c.input({69, 3}, small);
    return attention(x, x, c.input({69, 2}), {.causal = true});
  });
  add("halves", {bf16}, [](Case& c) {
    Tensor x = c.input({c.n, 5}, {-1, 1, false});
    return attention(x, x, x, {.window = 3});
  });
  return cases;
});

} // namespace
} // namespace ingot::testing
