// The promises of docs/numerics.md that are about no one op. values_test.cpp has those that are.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <cmath>

namespace ingot::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::vector<double> apply(const std::vector<double>& x, Tensor (*f)(const Tensor&)) {
  return elements(
      evaluate({make_array(f32, {std::ssize(x)}, x)}, [&](const Tensors& in) { return f(in[0]); }));
}

/// A step of training, with products, rows and a long sum.
Module mixed_work() {
  Module module("mixed");
  nn::Linear layer(module / "layer", 301, 203);
  module.entry("main", [&](Entry& e) {
    Tensor loss = sum(log_softmax(tanh(layer(e.input("x", f32, {257, 301})))) / 7);
    e.output("y", grad(loss * loss, layer.weight));
  });
  return module;
}

TEST(Numerics, CodeHasNoFastMathFlags) {
  std::string text = compiler::print_stage(mixed_work(), "llvm", {});
  ASSERT_THAT(text, HasSubstr(" fadd "));
  EXPECT_THAT(text, Not(ContainsRegex(" (fast|nnan|ninf|nsz|arcp|contract|afn|reassoc) |fp-math")));
}

TEST(Numerics, WhatHoldsOnlyForRealNumbersIsNotRewritten) {
  EXPECT_THAT(apply({1}, [](const Tensor& x) { return (x + 1e8) - 1e8; }), ElementsAre(0));
  EXPECT_THAT(apply({HUGE_VAL}, [](const Tensor& x) { return x * 0; }), ElementsAre(IsNan()));
  EXPECT_THAT(apply({HUGE_VAL}, [](const Tensor& x) { return x + -x; }), ElementsAre(IsNan()));
  EXPECT_THAT(apply({-0.0}, [](const Tensor& x) { return 1 / (x + 0); }), ElementsAre(HUGE_VAL));
  EXPECT_THAT(apply({3e38}, [](const Tensor& x) { return x * 2 / 2; }), ElementsAre(HUGE_VAL));
  EXPECT_THAT(apply({-1}, [](const Tensor& x) { return exp(log(x)); }), ElementsAre(IsNan()));
  EXPECT_THAT(apply({5}, [](const Tensor& x) { return x / 3; }), ElementsAre(5.0F / 3.0F));
  static_assert(5.0F / 3.0F != 5.0F * (1.0F / 3.0F));
  EXPECT_THAT(apply({2.5}, [](const Tensor& x) { return cast(cast(x, i32), f32); }),
              ElementsAre(2));
}

TEST(Numerics, ResultsAreTheSameForEveryRunAndNumberOfThreads) {
  Random random(5);
  Arrays inputs{{"x", random_array(random, f32, {257, 301}, -1, 1)}};
  runtime::Weights weights = compile(mixed_work()).load();
  Array first = runtime::Context(weights, {.threads = 1}).call("main", inputs).at("y");
  for (int threads : {1, 2, 2, 3, 8})
    EXPECT_TRUE(agree(runtime::Context(weights, {.threads = threads}).call("main", inputs).at("y"),
                      first, Accuracy::exact))
        << threads;
}

TEST(Numerics, TheLossOfHugeLogitsIsExact) {
  auto loss = [](const Tensor& logits) { return nn::cross_entropy(logits, zeros(i32, {})); };
  EXPECT_THAT(apply({-1e4, 1e4}, loss), ElementsAre(2e4));
}

TEST(Numerics, AnIndexOutOfRangeIsAStatusAndTouchesNothing) {
  using Op = Tensor (*)(const Tensor&, const Tensor&);
  const Op ops[] = {
      [](const Tensor& x, const Tensor& i) { return take(x, i); },
      [](const Tensor& x, const Tensor& i) { return scatter(x, reshape(i, {1}), 7, 0); },
      [](const Tensor& x, const Tensor& i) { return dynamic_slice(x, 0, i, 1); },
      [](const Tensor& x, const Tensor& i) { return update_slice(x, 0, i, ones(f32, {1})); }};
  for (Op op : ops) {
    Module module("indices");
    module.entry("main", [&](Entry& e) {
      Tensor x = e.input("x", f32, {4});
      e.output("y", op(x, e.input("i", i64, {})));
    });
    runtime::Context context(compile(module).load());
    auto call = [&](double i) {
      return call_guarded(
          context, "main",
          {{"x", make_array(f32, {4}, {1, 2, 3, 4})}, {"i", make_array(i64, {}, {i})}});
    };
    EXPECT_TRUE(agree(call(-1).at("y"), call(3).at("y"), Accuracy::exact));
    for (double i : {4.0, -5.0, 0x1p62, -0x1p63})
      EXPECT_THAT([&] { call(i); }, ThrowsMessage<runtime::StatusError>(HasSubstr("of extent 4")));
  }
}

} // namespace
} // namespace ingot::testing
