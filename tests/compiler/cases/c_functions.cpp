#include "tests/compiler/harness.h"

#include <ingot/c_function.h>

namespace ingot::testing {
namespace {

const CFunction scale_rows{"scale_rows", "scale_rows.c"};

/// y[i, j] = x[i, j] * factors[i]
Tensor scaled(const Tensor& x, const Tensor& factors) {
  auto forward = [](const Tensors& xs) {
    return Tensors{scale_rows(xs, f64, xs[0].shape(), xs[0].shape())};
  };
  auto backward = [](const Tensors& xs, const Tensors&, const Tensors& gs) {
    return Tensors{gs[0] * expand_dims(xs[1], 1), sum(gs[0] * xs[0], 1)};
  };
  return custom_vjp(forward, backward, {x, factors})[0];
}

std::vector<CaseSpec> cases() {
  return {{"between_ops",
           {f64},
           Accuracy::combined,
           [](Case& c) {
             Tensor x = c.input({c.m, c.n});
             return tanh(scaled(transpose(x) + 1, c.input({c.n})));
           }},
          {"weight_of_a_product", {f64}, Accuracy::combined, [](Case& c) {
             Tensor w = c.weight({5, 19});
             return matmul(c.input({c.n, 5}), w) + sum(scaled(w, c.input({5})), 0);
           }}};
}

const Family c_functions("c_functions", cases, /*needs_cpu=*/true);

} // namespace
} // namespace ingot::testing
