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

TEST(Values, ProductsHaveHigherDerivativesAtZeros) {
  auto first = [](const Tensor& x) { return take(grad(prod(x), x), 0); };
  EXPECT_THAT(gradient({5, 0, 0, 3}, first), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(gradient({0, 0, 2, 3}, first), ElementsAre(0, 6, 0, 0));
  EXPECT_THAT(gradient({2, 0, 3}, [](const Tensor& x) { return sum(cumprod(x)); }),
              ElementsAre(1, 8, 0));
}

TEST(Values, TheNormOfZerosHasTheGradientZero) {
  EXPECT_THAT(gradient({0, 0}, [](const Tensor& x) { return norm(x); }), ElementsAre(0, 0));
}

TEST(Values, NaNSortsLastAndIsTheFirstExtreme) {
  Array x = vector({3, NAN, -1, NAN, 3});
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return argsort(in[0]); })),
              ElementsAre(2, 0, 4, 1, 3));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return top_k(in[0], 3).indices; })),
              ElementsAre(1, 3, 0));
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return argmin(in[0]); })), ElementsAre(1));
}

TEST(Values, VarianceIgnoresALargeOffset) {
  EXPECT_THAT(elements(evaluate({vector({1e6 - 1, 1e6 + 1})}, [](Inputs x) { return var(x[0]); })),
              ElementsAre(1));
}

TEST(Values, LogsumexpPassesInfinitiesOn) {
  Array x = make_array(f32, {2, 2}, {-HUGE_VAL, -HUGE_VAL, HUGE_VAL, 1});
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return logsumexp(in[0], 1); })),
              ElementsAre(-HUGE_VAL, HUGE_VAL));
}

TEST(Values, RoundTakesHalvesToEven) {
  EXPECT_THAT(elements(evaluate({vector({6.5, 7.5, -0.5})}, [](Inputs x) { return round(x[0]); })),
              ElementsAre(6, 8, 0));
}

TEST(Values, IntegerDivisionNeverTraps) {
  Array a = vector({7, -7, -128}, i8), b = vector({0, 0, -1}, i8);
  EXPECT_THAT(elements(evaluate({a, b}, [](Inputs x) { return floor_divide(x[0], x[1]); })),
              ElementsAre(0, 0, -128));
  EXPECT_THAT(elements(evaluate({a, b}, [](Inputs x) { return x[0] % x[1]; })),
              ElementsAre(0, 0, 0));
}

TEST(Values, FloatDivisionAgreesWithItsRemainder) {
  Array a = vector({1, 1, -1}, f64), b = vector({0.1, 0, HUGE_VAL}, f64);
  EXPECT_THAT(elements(evaluate({a, b}, [](Inputs x) { return floor_divide(x[0], x[1]); })),
              ElementsAre(9, HUGE_VAL, -1));
}

TEST(Values, ClipPassesNaNAndTheGradientAtItsBounds) {
  EXPECT_THAT(elements(evaluate({vector({NAN, -5, 5})}, [](Inputs x) { return clip(x[0], 0, 1); })),
              ElementsAre(IsNan(), 0, 1));
  EXPECT_THAT(gradient({-1, 0, 1, 2}, [](const Tensor& x) { return sum(clip(x, 0, 1)); }),
              ElementsAre(0, 1, 1, 0));
}

TEST(Values, ANormBelowOrderOneHasNoGradientAtAZero) {
  EXPECT_THAT(gradient({0, 4}, [](const Tensor& x) { return norm(x, 0, false, 0.5); }),
              ElementsAre(0, 1));
}

TEST(Values, ANumberIsNotRoundedToAHalfFirst) {
  EXPECT_THAT(elements(evaluate({vector({0x1p-10}, f16)}, [](Inputs x) { return x[0] * 0x1p20; })),
              ElementsAre(1024));
  EXPECT_THAT(elements(evaluate({vector({1024}, f16)}, [](Inputs x) { return x[0] / (1 << 20); })),
              ElementsAre(0x1p-10));
}

TEST(Values, TheGradientOfAHalfIsSummedInF32) {
  auto looped = [](Inputs w) {
    auto step = [&](const Tensors&, const Tensors&) { return Scanned{{}, {take(w[0], 0, 0)}}; };
    return grad(sum(scan(step, {}, {}, {.length = 1000}).ys[0]), w[0]);
  };
  auto unrolled = [](Inputs w) { return grad(sum(stack(Tensors(300, w[0]))), w[0]); };
  EXPECT_THAT(elements(evaluate({vector({1}, bf16)}, looped)), ElementsAre(1000));
  EXPECT_THAT(elements(evaluate({vector({1}, bf16)}, unrolled)), ElementsAre(300));
}

TEST(Values, FlushTinyEndsAtTheSmallestNormalNumber) {
  Array y = evaluate({vector({-0x1p-126, 0x1.000002p-126})},
                     [](Inputs x) { return bitcast(flush_tiny(x[0]), u32); });
  EXPECT_THAT(elements(y), ElementsAre(0, 0x800001));
}

TEST(Values, HalvesAccumulateInF32) {
  // A running sum in f16 would stop at 2048, and this mean's sum does not fit in one.
  Array ones = vector(std::vector<double>(3000, 1), f16);
  EXPECT_THAT(elements(evaluate({ones}, [](Inputs x) { return sum(x[0]); })), ElementsAre(3000));
  EXPECT_THAT(elements(evaluate({ones}, [](Inputs x) { return matmul(x[0], x[0]); })),
              ElementsAre(3000));
  EXPECT_THAT(elements(evaluate({ones}, [](Inputs x) { return mean(x[0] * 100); })),
              ElementsAre(100));
}

TEST(Values, ALossyCastIsKeptAndRoundsOnce) {
  // Through f32, the second would become a tie and round down to 1.
  Array x = vector({1 + 0x1p-11, 1 + 0x1p-11 + 0x1p-40, 1e5}, f64);
  EXPECT_THAT(elements(evaluate({x}, [](Inputs in) { return cast(cast(in[0], f16), f64); })),
              ElementsAre(1, 1 + 0x1p-10, HUGE_VAL));
}

// The first known answer in the Random123 library's test vectors: a zero counter and a zero key.
TEST(Values, RandomBitsArePhilox) {
  Array y =
      evaluate({make_array(u64, {}, {0})}, [](Inputs key) { return random_bits(key[0], {4}); });
  EXPECT_THAT(elements(y), ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
}

} // namespace
} // namespace ingot::testing
