// What attention and its cache promise beyond their values.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <cmath>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

uint64_t context_bytes(const runtime::Weights& weights) {
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = 1;
  uint64_t bytes = 0;
  runtime::check(ingot_context_bytes(weights.model().get(), &options, &bytes));
  return bytes;
}

TEST(Attention, MaskedKeysHaveNoEffectAndAnEmptyRowGivesZeros) {
  const std::vector<Array> inputs{make_array(f32, {1, 2, 1}, {1, 1}),
                                  make_array(f32, {1, 3, 1}, {NAN, 2, HUGE_VAL}),
                                  make_array(f32, {1, 3, 1}, {HUGE_VAL, 5, NAN}),
                                  make_array(boolean, {2, 3}, {0, 1, 0, 0, 0, 0})};
  auto attend = [](const Tensors& x) { return attention(x[0], x[1], x[2], {.mask = x[3]}); };
  auto gradient = [&](int of) {
    return elements(evaluate(
        inputs, [&](const Tensors& x) { return grad(sum(attend(x)), x[of]); }, Accuracy::combined));
  };
  EXPECT_THAT(elements(evaluate(inputs, attend)), ElementsAre(5, 0));
  EXPECT_THAT(gradient(0), ElementsAre(0, 0));
  EXPECT_THAT(gradient(1), ElementsAre(0, 0, 0));
  EXPECT_THAT(gradient(2), ElementsAre(0, 1, 0));
}

TEST(Attention, ABiasIsNoMask) {
  const Array result =
      evaluate({make_array(f32, {1, 1, 1}, {1}), make_array(f32, {1, 2, 1}, {1, 1}),
                make_array(f32, {1, 2, 1}, {NAN, 5}), make_array(f32, {2}, {-HUGE_VAL, 0})},
               [](const Tensors& x) { return attention(x[0], x[1], x[2], {.bias = x[3]}); });
  EXPECT_TRUE(std::isnan(element(result, 0)));
}

TEST(Attention, AHugeBiasOnAWholeRowLeavesTheGradientRight) {
  for (const int64_t queries : {1, 8}) {
    const Array gradient = evaluate(
        {make_array(f32, {1, 4, 1}, {1, 2, 3, 4})},
        [&](const Tensors& x) {
          Tensor bias = full(f32, {}, -1e30), q = ones(f32, {1, queries, 1});
          return grad(mean(attention(q, stop_gradient(x[0]), x[0], {.bias = bias})), x[0]);
        },
        Accuracy::combined);
    EXPECT_THAT(elements(gradient), ::testing::Each(::testing::DoubleNear(0.25, 1e-6)));
  }
}

TEST(Attention, NeverStoresTheScoresForwardOrBackward) {
  constexpr int64_t length = 16'384;
  Module m("long");
  m.entry("main", [&](Entry& e) {
    Tensors qkv = split(e.input("qkv", f32, {3, length, 8}), 3);
    Tensor y = attention(qkv[0], qkv[1], qkv[2],
                         {.mask = e.input("kept", boolean, {length}),
                          .bias = nn::alibi_bias(1, length, length),
                          .causal = true});
    e.output("gradients", concatenate(grad(sum(y * y), qkv)));
  });
  EXPECT_LT(context_bytes(compile(m).load()), length * length / 16);
}

TEST(Steps, RefuseKeysOfAnotherLength) {
  Module m("mistaken");
  auto build = [&](Entry& e) {
    Tensor x = e.input("x", f32, {1, 1, 3, 1});
    const nn::Steps steps = nn::KVCache(m, 8, {}).extend(1);
    steps.attend(0, x, x, x);
  };
  EXPECT_THAT([&] { m.entry("main", build); }, ThrowsMessage<Error>(HasSubstr("f32[1, 1, 3, 1]")));
}

class Cache : public ::testing::Test {
protected:
  /// With equal keys, attention gives the mean of the values so far.
  static Module running_mean() {
    Module m("cached");
    Dim capacity = m.dim("capacity", {.min = 1, .max = 1 << 20, .per_context = true});
    Dim steps = m.dim("steps", {.max = 8});
    const nn::KVCache cache(m / "cache", capacity, {});
    m.entry("push", [&](Entry& e) {
      Tensor x = reshape(e.input("x", f32, {steps}), {1, 1, steps, 1});
      e.output("means", reshape(cache.extend(steps).attend(0, x, 0 * x, x), {steps}));
    });
    m.entry("keep", [&](Entry& e) { cache.truncate(e.input("count", i64, {})); });
    return m;
  }

  static std::vector<double> push(runtime::Context& context, const std::vector<double>& x) {
    return elements(context.call("push", {{"x", make_array(f32, {std::ssize(x)}, x)}}).at("means"));
  }
  static void keep(runtime::Context& context, double count) {
    context.call("keep", {{"count", make_array(i64, {}, {count})}});
  }

  runtime::Weights weights = compile(running_mean()).load();
  runtime::Context context{weights, {.limits = {{"capacity", 4}}}};
};

TEST_F(Cache, LastsFromCallToCallAndCanBeCutBack) {
  EXPECT_THAT(push(context, {2, 4}), ElementsAre(2, 3));
  EXPECT_THAT(push(context, {NAN}), ElementsAre(::testing::IsNan()));
  keep(context, 1);
  EXPECT_THAT(push(context, {8}), ElementsAre(5));
}

TEST_F(Cache, BelongsToItsContextAndNotToTheWeights) {
  runtime::Context other(weights);
  push(context, {2});
  EXPECT_THAT(push(other, {10}), ElementsAre(10));
  EXPECT_THAT(push(context, {4}), ElementsAre(3));
  EXPECT_THAT(weights.model().variables(), ::testing::IsEmpty());
  EXPECT_FALSE(weights.model().entries()[0].writes_weights);
}

TEST_F(Cache, IsUnchangedByACallThatDoesNotFit) {
  push(context, {1, 2, 3});
  EXPECT_THAT([&] { push(context, {9, 9}); },
              ThrowsMessage<Error>(HasSubstr("5 tokens do not fit in a context of 4")));
  EXPECT_THAT([&] { keep(context, 4); },
              ThrowsMessage<Error>(HasSubstr("cannot keep 4 of the cache's 3 tokens")));
  EXPECT_THAT(push(context, {6}), ElementsAre(3));
}

TEST_F(Cache, IsUpdatedInPlace) {
  constexpr uint64_t keys_and_values = 2 * sizeof(float) << 20;
  EXPECT_GE(context_bytes(weights), keys_and_values);
  EXPECT_LT(context_bytes(weights), keys_and_values * 5 / 4);
}

} // namespace
} // namespace ingot::testing
