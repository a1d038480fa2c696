#include "tests/frontend/halide/ops.h"
#include "tests/support/gpu.h"

namespace ingot::testing {
namespace {

using Function = std::function<Tensor(const Tensor&, const Tensor&)>;

/// `y` = f(x, w), and the gradients of a weighted sum of it. `x` is [n, m], and `w` is a scalar or
/// [m].
Module with_gradients(const Function& f, DType dtype, bool w_is_row) {
  // The autoscheduler splits sums in other ways for a square.
  Module module("ops");
  Dim n = module.dim("n", {.max = 100}), m = module.dim("m", {.max = w_is_row ? 2000 : 100});
  module.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", dtype, {n, m}), w = e.input("w", dtype, w_is_row ? Shape{m} : Shape{});
    Tensor y = f(x, w), loss = sum(sin(y));
    e.output("y", y);
    e.output("loss", loss);
    e.output("dx", grad(loss, x));
    e.output("dw", grad(loss, w));
  });
  return module;
}

Arrays inputs_for(DType dtype, int64_t n, int64_t m, bool w_is_row) {
  Random random(n * 100 + m);
  return {{"x", random_array(random, dtype, {n, m}, -1, 1)},
          {"w", random_array(random, dtype, w_is_row ? Extents{m} : Extents{}, -1, 1)}};
}

class HalideOps : public ::testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (GetParam() == "opencl" && INGOT_HALIDE_VERSION < 21)
      GTEST_SKIP() << "Halide 14 cannot share a process with PoCL; the example covers OpenCL";
    SKIP_WITHOUT(GetParam());
  }

  static void expect_meaning(const Function& op, const Function& meaning, bool w_is_row) {
    runtime::Weights weights =
        compile(with_gradients(op, f32, w_is_row), {.target = GetParam()}).load();
    runtime::Context one(weights, {.threads = 1}), three(weights, {.threads = 3});
    Interpreter interpreter(with_gradients(meaning, f32, w_is_row));
    for (auto [n, m] : {std::pair(0, 3), {3, 0}, {1, 1}, {2, 70}, {37, 19}}) {
      Arrays inputs = inputs_for(f32, n, m, w_is_row), outputs = call_guarded(one, "main", inputs);
      Arrays with_threads = call_guarded(three, "main", inputs);
      for (const auto& [name, expected] : interpreter.call("main", inputs)) {
        EXPECT_TRUE(agree(outputs.at(name), expected, Accuracy::combined))
            << name << " of " << n << " by " << m;
        if (GetParam() == "host") {
          EXPECT_TRUE(agree(with_threads.at(name), outputs.at(name), Accuracy::exact)) << name;
        }
      }
    }
  }
};

TEST_P(HalideOps, FollowTheirOwnSchedules) {
  expect_meaning([](const Tensor& x, const Tensor& w) { return blur(true)({x, w}); }, blur_in_dsl,
                 false);
}

TEST_P(HalideOps, AreScheduledAutomatically) {
  expect_meaning([](const Tensor& x, const Tensor& w) { return weighted_sum({x, w}); },
                 [](const Tensor& x, const Tensor& w) { return sum(exp(x) * w, 1); }, true);
}

TEST_P(HalideOps, TakeAGradientFromTheUserAndCanBeMapped) {
  halide::Op rounded{"rounded", same_as_first,
                     [](halide::Definition& d) {
                       Halide::Var x;
                       return Halide::lambda(x, Halide::floor(d.inputs[0](x) * 4) / 4);
                     },
                     [](const Tensors&, const Tensor&, const Tensor& g) { return Tensors{g}; }};
  expect_meaning(
      [&](const Tensor& x, const Tensor& w) {
        return vmap([&](Tensor row) { return rounded({row}); }, x) * w;
      },
      [](const Tensor& x, const Tensor& w) {
        return (stop_gradient(floor(x * 4) / 4) + (x - stop_gradient(x))) * w;
      },
      true);
}

INSTANTIATE_TEST_SUITE_P(On, HalideOps, ::testing::Values("host", "opencl", "cuda"),
                         [](const auto& info) { return info.param; });

void expect_finite_differences(const Function& f, bool w_is_row) {
  runtime::Context context(compile(with_gradients(f, f64, w_is_row)).load());
  Arrays inputs = inputs_for(f64, 4, 5, w_is_row), outputs = context.call("main", inputs);
  constexpr double step = 1e-6;
  for (const std::string name : {"x", "w"}) {
    for (int64_t i = 0; i < inputs[name].size(); ++i) {
      auto loss_at = [&](double distance) {
        Arrays moved = inputs;
        moved[name].values<double>()[i] += distance;
        return element(context.call("main", moved).at("loss"), 0);
      };
      EXPECT_NEAR(element(outputs.at("d" + name), i), (loss_at(step) - loss_at(-step)) / (2 * step),
                  1e-7)
          << name << i;
    }
  }
}

TEST(HalideGradients, PassFiniteDifferences) {
  expect_finite_differences([](const Tensor& x, const Tensor& w) { return blur(false)({x, w}); },
                            false);
}

TEST(HalideGradients, OfTheSecondOrderPassFiniteDifferences) {
  expect_finite_differences(
      [](const Tensor& x, const Tensor& w) { return grad(sum(sin(weighted_sum({x, w}))), x); },
      true);
}

TEST(HalideInterpreter, RunsAnOpAndItsGradientsOnHalves) {
  Arrays inputs = inputs_for(bf16, 3, 7, true);
  auto op = [](const Tensor& x, const Tensor& w) { return weighted_sum({x, w}); };
  auto meaning = [](const Tensor& x, const Tensor& w) {
    return cast(sum(exp(cast(x, f32)) * cast(w, f32), 1), bf16);
  };
  Arrays outputs = Interpreter(with_gradients(op, bf16, true)).call("main", inputs);
  for (const auto& [name, expected] :
       Interpreter(with_gradients(meaning, bf16, true)).call("main", inputs))
    EXPECT_TRUE(agree(outputs.at(name), expected, Accuracy::combined)) << name;
}

} // namespace
} // namespace ingot::testing
