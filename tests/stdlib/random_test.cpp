// The layers that draw: sampling, dropout and the initialisers.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Values = std::vector<double>;

/// How often each token is drawn, with the keys from 0 up.
Values frequencies(const Values& logits, const nn::Sampling& settings, int64_t draws,
                   Values counts = {}) {
  const int64_t size = std::ssize(logits);
  counts.resize(size);
  Module m("sampler");
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("logits", f32, {size});
    Tensor seen = e.input("counts", f32, {size});
    auto draw = [&](const Tensors& drawn, const Tensors& key) {
      return Scanned{{drawn[0] + one_hot(nn::sample(x, seen, key[0], settings), size)}};
    };
    e.output("drawn",
             scan(draw, {zeros(f32, {size})}, {random_fold_in(7, arange(draws))}).carry[0]);
  });
  const Arrays inputs{{"logits", make_array(f32, {size}, logits)},
                      {"counts", make_array(f32, {size}, counts)}};
  return elements(runtime::Context(compile(m).load()).call("main", inputs).at("drawn"));
}

Values logs(Values probabilities) {
  for (double& value : probabilities)
    value = std::log(value);
  return probabilities;
}

/// Pearson's test at the 0.1% level. A token without weight is never drawn.
void expect_distribution(const Values& logits, const nn::Sampling& settings, const Values& weights,
                         const Values& counts = {}) {
  constexpr int64_t draws = 20'000;
  constexpr double critical[] = {0, 10.83, 13.82, 16.27, 18.47, 20.52};
  const Values drawn = frequencies(logits, settings, draws, counts);
  const double total = std::reduce(weights.begin(), weights.end());
  double statistic = 0;
  int kept = 0;
  for (size_t token = 0; token < weights.size(); ++token) {
    const double expected = draws * weights[token] / total;
    if (expected == 0)
      EXPECT_EQ(drawn[token], 0) << "token " << token;
    else
      ++kept, statistic += std::pow(drawn[token] - expected, 2) / expected;
  }
  EXPECT_LE(statistic, critical[kept - 1]) << ::testing::PrintToString(drawn);
}

const Values likely = logs({0.05, 0.4, 0.1, 0.25, 0.05, 0.15});

TEST(Sampling, FollowsTheProbabilitiesAndTheTemperature) {
  expect_distribution(likely, {}, {5, 40, 10, 25, 5, 15});
  expect_distribution(likely, {.temperature = 0.5}, {25, 1600, 100, 625, 25, 225});
}

TEST(Sampling, TopKKeepsTheFirstOfEqualTokens) {
  expect_distribution(likely, {.top_k = 2}, {0, 40, 0, 25, 0, 0});
  expect_distribution(likely, {.top_k = 5}, {5, 40, 10, 25, 0, 15});
  expect_distribution(likely, {.top_k = 100}, {5, 40, 10, 25, 5, 15});
}

TEST(Sampling, TopPKeepsTheTokenThatCrossesItAmongWhatTopKLeft) {
  expect_distribution(likely, {.top_p = 0.7}, {0, 40, 0, 25, 0, 15});
  expect_distribution(likely, {.top_k = 3, .top_p = 0.7}, {0, 40, 0, 25, 0, 0});
}

TEST(Sampling, MinPIsAShareOfTheLargestProbabilityAfterTheTemperature) {
  expect_distribution(likely, {.min_p = 0.3}, {0, 40, 0, 25, 0, 15});
  expect_distribution(likely, {.temperature = 0.5, .min_p = 0.3}, {0, 1600, 0, 625, 0, 0});
}

TEST(Sampling, PenaltiesApplyInOrderToSeenTokens) {
  expect_distribution(
      {2, -0.5, 1, 0.5}, {.repeat_penalty = 2, .frequency_penalty = 0.25, .presence_penalty = 0.5},
      {std::exp(1 - 0.75 - 0.5), std::exp(-1 - 0.25 - 0.5), std::exp(1), std::exp(0.5)},
      {3, 1, 0, 0});
}

TEST(Sampling, AlwaysKeepsAToken) {
  EXPECT_THAT(frequencies({1, 3, 3, NAN}, {.temperature = 0}, 9), ElementsAre(0, 9, 0, 0));
  EXPECT_THAT(frequencies({1, 3, 2}, {.top_p = 0}, 9), ElementsAre(0, 9, 0));
  EXPECT_THAT(frequencies({1, 3, 2}, {.min_p = 1}, 9), ElementsAre(0, 9, 0));
  EXPECT_THAT(frequencies({1, 3, 2}, {.temperature = 1e-38}, 9), ElementsAre(0, 9, 0));
  EXPECT_THAT(frequencies({1, HUGE_VAL, -HUGE_VAL}, {}, 9), ElementsAre(0, 9, 0));
  EXPECT_THAT(frequencies({-HUGE_VAL, -HUGE_VAL}, {.top_k = 1}, 9), ElementsAre(9, 0));
}

TEST(Sampling, RefusesSettingsOutOfRange) {
  EXPECT_THAT([] { frequencies(likely, {.temperature = -1}, 1); },
              ThrowsMessage<Error>(HasSubstr("the temperature must be finite, and not negative")));
  EXPECT_THAT([] { frequencies(likely, {.top_p = 1.5}, 1); },
              ThrowsMessage<Error>(HasSubstr("top_p and min_p must lie in [0, 1]")));
}

TEST(Dropout, DropsAShareInTrainingAndAnotherEachCall) {
  Module m("dropout");
  const nn::Dropout dropout(m / "dropout", 0.25);
  const nn::DropPath path(m / "path", 0.25);
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {4000, 4}), y = dropout(x, nn::Mode::training);
    e.output("y", y);
    e.output("dx", grad(sum(y), x));
    e.output("rows", sum(path(x, nn::Mode::training), 1) / 4);
    e.output("inference", path(dropout(x)));
  });
  const Array x = make_array(f32, {4000, 4}, Values(16'000, 3));
  runtime::Context context(compile(m).load());
  Arrays first = context.call("main", {{"x", x}}), second = context.call("main", {{"x", x}});
  for (const char* name : {"y", "rows"}) {
    const Values values = elements(first[name]);
    const auto count = static_cast<double>(values.size());
    const auto dropped = static_cast<double>(std::ranges::count(values, 0));
    EXPECT_THAT(values, ::testing::Each(::testing::AnyOf(0, ::testing::DoubleNear(4, 1e-6))));
    EXPECT_NEAR(dropped / count, 0.25, 4 * std::sqrt(0.25 * 0.75 / count)) << name;
    EXPECT_NE(values, elements(second[name]));
  }
  for (int64_t i = 0; i < x.size(); ++i)
    ASSERT_NEAR(element(first["dx"], i), element(first["y"], i) / 3, 1e-6);
  EXPECT_EQ(elements(first["inference"]), elements(x));
}

TEST(Initializers, HaveTheVarianceOfTheirPapers) {
  // The fans are 20 * 9 in, and 200 * 9 out.
  const std::tuple<Initializer, double, bool> all[] = {
      {init::xavier_uniform(), 2.0 / 1980, true}, {init::xavier_normal(3), 18.0 / 1980, false},
      {init::he_uniform(), 2.0 / 180, true},      {init::he_normal(), 2.0 / 180, false},
      {init::lecun_uniform(), 1.0 / 180, true},   {init::lecun_normal(), 1.0 / 180, false}};
  for (const auto& [initializer, variance, is_uniform] : all) {
    Module m("weights");
    m.parameter("w", f32, {200, 20, 3, 3}, initializer);
    double squares = 0, largest = 0;
    for (const double value : elements(compile(m).load().get("w"))) {
      squares += value * value;
      largest = std::max(largest, std::abs(value));
    }
    EXPECT_NEAR(squares / 36'000 / variance, 1, 4 * std::sqrt(2.0 / 36'000));
    EXPECT_EQ(largest <= std::sqrt(3 * variance) * 1.0001, is_uniform);
  }
}

} // namespace
} // namespace ingot::testing
