// What the program that check_ops.py makes of docs/ops.md calls.
#pragma once

#include <ingot/ingot.h>
#include <ingot/interpreter.h>

#include <iostream>
#include <numbers>

using namespace ingot;
using std::numbers::pi;

class Page {
  Module module_{"page"};
  int rows_ = 0, samples_ = 0;

public:
  Dim m = module_.dim("m", {.min = 2, .max = 8}), n = module_.dim("n", {.min = 2, .max = 8}),
      k = module_.dim("k", {.min = 2, .max = 8});
  int failures = 0;

  /// Floats lie on both sides of 1. Integers count along the last axis, from 1.
  Tensor sample(DType dtype, const Shape& shape) {
    const Tensor noise = random_uniform(++samples_, f64, shape, 0.2, 1.4);
    if (is_floating(dtype))
      return cast(noise, dtype);
    if (dtype == boolean)
      return noise < 0.8;
    return shape.empty() ? ones(dtype, {})
                         : full(dtype, shape, cast(arange(shape.back()) + 1, dtype));
  }

  void row(const std::string& call, const std::function<void()>& checks) {
    const std::string name = "row" + std::to_string(++rows_);
    try {
      module_.entry(name, [&](Entry& e) {
        e.output("sizes", e.input("shape", f32, {m, n, k}));
        checks();
      });
      const runtime::Array shape({4, 5, 3}, std::vector<float>(60));
      Interpreter(module_).call(name, {{"shape", shape}});
    } catch (const Error& error) {
      std::cout << call << ": " << error.what() << '\n';
      ++failures;
    }
  }

  static void expect_type(const Tensor& y, const std::string& type) {
    if (y.type_name() != type)
      throw Error("the type is " + y.type_name() + ", not " + type);
  }

  static void expect_flow(const Tensor& y, const Tensor& g, const Tensors& floats, bool flows) {
    if (flows != (is_floating(y.dtype()) && !floats.empty()))
      throw Error(flows ? "it has no gradient" : "it has a gradient");
    if (flows)
      vjp({y}, floats, {g}); // throws without a derivative
  }

  static void expect_gradient(const Tensor& y, const Tensor& g, const Tensor& x,
                              const Operand& formula) {
    const Tensor actual = vjp(y, x, g), expected = full(x.dtype(), x.shape(), formula);
    const Tensor close = abs(actual - expected) <= 1e-4 * (1 + abs(expected));
    const Tensor outside_domain = isnan(actual) & isnan(expected);
    check(any(close) & all(close | outside_domain), "a gradient differs from its formula");
  }
};
