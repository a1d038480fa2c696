// Mixed precision, and the mode that finds NaNs.
#include "tests/frontend/support.h"
#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

using Precision = test::Dsl;

TEST_F(Precision, AutocastRoundsOnlyTheOperandsOfProducts) {
  nn::Linear linear(m / "linear", 4, 4);
  nn::Conv1d conv(m / "conv", 2, 2, 1);
  in_entry([&] {
    Tensor x = input(f32, {1, 2, 4});
    {
      Autocast half(bf16);
      for (const Tensor& y :
           {linear(x), conv(x), attention(x, x, x), einsum("abc,cd", {x, linear.weight})})
        EXPECT_TYPE(y, "bf16[1, 2, 4]");
      EXPECT_TYPE(exp(x), "f32[1, 2, 4]");
      EXPECT_TYPE(matmul(cast(x, f64), linear.weight), "f64[1, 2, 4]");
      EXPECT_TYPE(grad(sum(linear(x)), linear.weight), "f32[4, 4]");
      Autocast off(f32);
      EXPECT_TYPE(linear(x), "f32[1, 2, 4]");
    }
    EXPECT_TYPE(linear(x), "f32[1, 2, 4]");
    EXPECT_MISTAKE(Autocast(i8), "Autocast: needs f16, bf16 or f32, not i8");
  });
}

/// The error that a regression ends with. Its gradients are below the smallest f16, and its steps
/// below the spacing of bf16.
double final_error(DType dtype, bool scales) {
  Module m("regression");
  nn::Linear linear(m / "linear", 8, 1);
  optim::Optimizer optimizer = optim::SGD(m / "sgd", m.parameters(), {.lr = 2e7});
  if (scales)
    optimizer = optim::LossScale(m / "scale", optimizer, {.init_scale = 0x1p50});
  m.entry("train", [&](Entry& e) {
    Tensor x = e.input("x", f32, {32, 8});
    Autocast half(dtype);
    Tensor error = mean(square(cast(linear(x), f32) - sum(x, 1, true)));
    optimizer.step(error * 1e-9);
    e.output("error", error);
  });
  runtime::Context context(compile(m).load());
  Random random(1);
  double error = 0;
  for (int step = 0; step < 600; ++step)
    error = element(
        context.call("train", {{"x", random_array(random, f32, {32, 8}, -1, 1)}}).at("error"), 0);
  EXPECT_EQ(context.weights().get("linear.weight").dtype(), f32);
  return error;
}

TEST_F(Precision, HalvesTrainWithMasterWeightsAndALossScale) {
  EXPECT_LT(final_error(bf16, false), 1e-3);
  EXPECT_LT(final_error(f16, true), 1e-4);
  EXPECT_GT(final_error(f16, false), 1);
}

/// What a call says, for x = [-1, 0, 2].
std::string verdict(const std::function<Tensor(Tensor)>& f, double last = 2) {
  Module m("checked");
  Variable kept = m.state("kept", f32, {});
  m.entry("main", [&](Entry& e) { kept.assign(cast(sum(f(e.input("x", f32, {3}))), f32)); });
  runtime::Context context(compile(m, {.check_nan = true}).load());
  std::string message =
      test::error_of([&] { context.call("main", {{"x", make_array(f32, {3}, {-1, 0, last})}}); });
  EXPECT_FALSE(std::isnan(element(context.weights().get("kept"), 0)));
  return message;
}

#define EXPECT_BLAME(expression, message)                                                          \
  EXPECT_EQ(verdict([](Tensor x) { return expression; }),                                          \
            test::at("precision_test.cpp", __LINE__, message))

TEST(CheckNan, NamesTheFirstOpAndItsLine) {
  const std::string first = "produced the first NaN, in the op ";
  EXPECT_BLAME(sqrt(tanh(log(x)) - 5), "log: " + first + "log");
  EXPECT_BLAME(exp(cast(x / x, f16)), "divide (/): " + first + "div");
  EXPECT_BLAME(softmax(1 / x), "softmax: " + first + "sub");
  EXPECT_BLAME(grad(sum(sqrt(x * x)), x), "multiply (*): its gradient " + first + "mul");
  auto root = [](Tensor y) { return cond(max(y) > 0, [&] { return sqrt(y); }, [&] { return y; }); };
  EXPECT_THAT(verdict(root), ::testing::EndsWith("sqrt: " + first + "sqrt"));
  EXPECT_THAT(verdict([&](Tensor x) { return root(abs(x)) * root(log(x)); }),
              ::testing::EndsWith(first + "log"));
  EXPECT_THAT(verdict([](Tensor x) { return log(x); }, NAN),
              ::testing::EndsWith("the input 'x' holds a NaN"));
}

TEST(CheckNan, SparesANanThatIsDiscarded) {
  EXPECT_EQ(verdict([](Tensor x) { return where(x > 0, log(x), 0); }), "no error");
  EXPECT_BLAME(where(x > 0, log(x), 0) + sqrt(x), "sqrt: produced the first NaN, in the op sqrt");
}

} // namespace
} // namespace ingot::testing
