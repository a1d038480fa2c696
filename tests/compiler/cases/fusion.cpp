// Expressions whose kernels merge, or have to stay apart.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

Tensor normalize(const Tensor& x, const Axes& axes) {
  Tensor centred = x - mean(x, axes, true);
  return centred / sqrt(mean(centred * centred, axes, true) + 0.1);
}

const Family fusion("fusion", [] {
  std::vector<CaseSpec> cases;
  auto add = [&](const char* name, Tensor (*build)(Case&)) {
    cases.push_back({name, floats, combined, build});
  };
  add("layers", [](Case& c) {
    Tensor x = c.input({c.n, 20}), w = c.input({20, 35}), b = c.input({35});
    return matmul(relu(matmul(x, w) + b), c.weight({35, 3}));
  });
  add("reshaped_epilogue", [](Case& c) {
    Tensor y = reshape(matmul(c.input({c.n * 3, 8}), c.weight({8, 12})), {c.n, 3, 12});
    return tanh(y + c.input({3, 12}));
  });
  add("product_and_its_transpose", [](Case& c) {
    Tensor x = c.input({c.n, c.m});
    Tensor y = tanh(matmul(x, transpose(x * x)) / 50);
    return y - 2 * transpose(y);
  });
  add("two_products", [](Case& c) {
    Tensor x = c.input({c.n, 9});
    Tensor gate = tanh(matmul(x, c.weight({9, 17})));
    return gate * matmul(x, c.weight({9, 17}));
  });
  add("around_a_product", [](Case& c) {
    Tensor x = tanh(c.input({c.n, 11}));
    return x + matmul(x, c.weight({11, 11}));
  });
  add("layer_norm", [](Case& c) { return normalize(c.input({c.n, c.m}), -1); });
  add("batch_norm", [](Case& c) { return normalize(c.input({c.n, c.m}), 0); });
  add("channel_norm", [](Case& c) { return normalize(c.input({c.n, 3, c.m}), {0, 2}); });
  add("global_norm", [](Case& c) { return normalize(c.input({c.n, c.m}), Axes::all()); });
  add("group_norm", [](Case& c) {
    Tensor y = reshape(normalize(reshape(c.input({c.n, 30}), {c.n, 3, 10}), -1), {c.n, 30});
    return y * c.input({30});
  });
  add("rows_and_columns", [](Case& c) {
    Tensor x = exp(c.input({c.n, c.n}));
    return x / sum(x, 1, true) + x / sum(x, 1) + sum(x, 0);
  });
  add("kept_between_passes", [](Case& c) {
    Tensor a = tanh(c.input({c.n, c.m}));
    Tensor b = exp(a - mean(a, 1, true));
    return a * b / sum(b, 1, true);
  });
  add("sum_of_a_broadcast",
      [](Case& c) { return sum(broadcast_to(exp(c.input({c.n, 1})), {c.n, c.m}), 1); });
  add("attention", [](Case& c) {
    Tensor q = c.input({2, c.n, 6}), k = c.input({2, c.m, 6}), v = c.input({2, c.m, 5});
    return matmul(softmax(matmul(q, transpose(k, {0, 2, 1})) / 3), v);
  });
  add("long_chain", [](Case& c) {
    Tensor x = c.input({c.n});
    for (int i = 0; i < 120; ++i)
      x = x * 0.99 + 0.01;
    return x;
  });
  add("many_regroupings", [](Case& c) {
    const Shape shapes[] = {{c.n, 6, 5}, {10, c.n, 3}, {2, 15, c.n}};
    Tensor x = c.input({c.n, 30});
    for (int i = 0; i < 12; ++i)
      x = transpose(reshape(x, shapes[i % 3]));
    return x;
  });
  add("second_derivative", [](Case& c) {
    Tensor x = c.input({c.n, 5});
    return grad(sum(prod(softmax(x) + 1, 1)), x);
  });
  return cases;
});

} // namespace
} // namespace ingot::testing
