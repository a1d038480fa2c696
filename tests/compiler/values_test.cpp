// Results that are known without Ingot. They anchor the interpreter, and the parts of the DSL that
// it shares with the compiler.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <cmath>

namespace ingot::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsNan;
using Inputs = const std::vector<Tensor>&;

Array vector(const std::vector<double>& values, DType dtype = f32) {
  return make_array(dtype, {std::ssize(values)}, values);
}

Array counting(const Extents& shape) {
  Array array(f32, shape);
  for (int64_t i = 0; i < array.size(); ++i)
    set_element(array, i, static_cast<double>(i));
  return array;
}

std::vector<double> gradient(const std::vector<double>& x, Tensor (*loss)(const Tensor&)) {
  return elements(evaluate(
      {vector(x)}, [&](Inputs in) { return grad(loss(in[0]), in[0]); }, Accuracy::rounded));
}

TEST(Values, MatmulBroadcastsLikeNumPy) {
  Array y = evaluate({counting({2, 1, 2, 3}), counting({2, 3, 1})},
                     [](Inputs x) { return matmul(x[0], x[1]); });
  EXPECT_THAT(y.shape(), ElementsAre(2, 2, 2, 1));
  EXPECT_THAT(elements(y), ElementsAre(5, 14, 14, 50, 23, 32, 86, 122));
}

TEST(Values, AProductOverNothingIsZero) {
  Array y =
      evaluate({counting({2, 0}), counting({0, 3})}, [](Inputs x) { return matmul(x[0], x[1]); });
  EXPECT_THAT(elements(y), ElementsAre(0, 0, 0, 0, 0, 0));
}

TEST(Values, TakeReplacesAnAxisAndCountsFromTheEnd) {
  Array y = evaluate({counting({2, 3}), make_array(i32, {2, 2}, {2, 0, -2, -1})},
                     [](Inputs x) { return take(x[0], x[1], 1); });
  EXPECT_THAT(y.shape(), ElementsAre(2, 2, 2));
  EXPECT_THAT(elements(y), ElementsAre(2, 0, 1, 2, 5, 3, 4, 5));
}

TEST(Values, ReductionsRunOverTheirAxes) {
  Array x = counting({2, 3});
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return sum(in[0]); })), ElementsAre(15));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return mean(in[0], 0); })),
              ElementsAre(1.5, 2.5, 3.5));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return prod(in[0], -1); })),
              ElementsAre(0, 60));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return max(in[0], {0, 1}); })),
              ElementsAre(5));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return transpose(in[0]); })),
              ElementsAre(0, 3, 1, 4, 2, 5));
}

// max(x, 0.0) must not compile as a reduction along axis 0.
static_assert(std::is_convertible_v<size_t, Axes> && !std::is_convertible_v<double, Axes> &&
              !std::is_convertible_v<bool, Axes>);

TEST(Values, NaNPropagates) {
  Array x = vector({NAN, -5, 5});
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return relu(in[0]); })),
              ElementsAre(IsNan(), 0, 5));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return maximum(0, in[0]); })),
              ElementsAre(IsNan(), 0, 5));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return max(in[0]); })), ElementsAre(IsNan()));
}

TEST(Values, SoftmaxDoesNotOverflow) {
  Array y = evaluate(
      {vector({1000, 1000 + std::log(3), -HUGE_VAL}, f64)}, [](Inputs x) { return softmax(x[0]); },
      Accuracy::combined);
  EXPECT_THAT(elements(y), ElementsAre(DoubleNear(0.25, 1e-12), DoubleNear(0.75, 1e-12), 0));
}

TEST(Values, CastsTruncateAndSaturate) {
  Array y =
      evaluate({vector({-1.9, 1.9, 500, -500, NAN})}, [](Inputs x) { return cast(x[0], i8); });
  EXPECT_THAT(elements(y), ElementsAre(-1, 1, 127, -128, 0));
}

TEST(Values, GradientsAtKinksAndZerosArePyTorchs) {
  EXPECT_THAT(gradient({0, 3}, [](const Tensor& x) { return sum(pow(x, 2.0)); }),
              ElementsAre(0, 6));
  EXPECT_THAT(gradient({0, 3}, [](const Tensor& x) { return sum(pow(x, 0)); }), ElementsAre(0, 0));
  EXPECT_THAT(gradient({5, 0, 2}, [](const Tensor& x) { return prod(x); }), ElementsAre(0, 10, 0));
  EXPECT_THAT(gradient({5, 0, 0}, [](const Tensor& x) { return prod(x); }), ElementsAre(0, 0, 0));
  EXPECT_THAT(gradient({-1, 0, 1}, [](const Tensor& x) { return sum(relu(x)); }),
              ElementsAre(0, 0, 1));
  EXPECT_THAT(gradient({-1, 0, 1}, [](const Tensor& x) { return sum(abs(x)); }),
              ElementsAre(-1, 0, 1));
  EXPECT_THAT(gradient({-1, 0, 1}, [](const Tensor& x) { return sum(maximum(x, 0)); }),
              ElementsAre(0, 0.5, 1));
  EXPECT_THAT(gradient({3, 1, 3}, [](const Tensor& x) { return max(x); }),
              ElementsAre(0.5, 0, 0.5));
  EXPECT_THAT(gradient({3, 2}, [](const Tensor& x) { return sum(x * stop_gradient(x)); }),
              ElementsAre(3, 2));
}

// The first known answer in the Random123 library's test vectors: a zero counter and a zero key.
TEST(Values, RandomBitsArePhilox) {
  Array y =
      evaluate({make_array(u64, {}, {0})}, [](Inputs key) { return random_bits(key[0], {4}); });
  EXPECT_THAT(elements(y), ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
}

} // namespace
} // namespace ingot::testing
