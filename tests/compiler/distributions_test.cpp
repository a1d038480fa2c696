// Compares seeded draws with their distribution functions.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

namespace ingot::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using ::testing::ThrowsMessage;
using Values = std::vector<double>;
using Build = std::function<Tensor(Tensor key)>;

constexpr int count = 100'000;

Values draw(const Build& build) {
  Module module("draw");
  module.entry("main", [&](Entry& e) { e.output("x", build(e.input("key", u64, {}))); });
  runtime::Context context(compile(module).load());
  return elements(context.call("main", {{"key", make_array(u64, {}, {2024})}}).at("x"));
}

/// Kolmogorov and Smirnov's test, at a level of 0.001.
void expect_follows(Values x, const std::function<double(double)>& cdf) {
  ASSERT_TRUE(std::ranges::all_of(x, [](double value) { return std::isfinite(value); }));
  std::ranges::sort(x);
  auto n = static_cast<double>(x.size());
  double distance = 0, below = 0;
  for (double value : x) {
    double share = cdf(value);
    distance = std::max({distance, share - below / n, (below + 1) / n - share});
    below += 1;
  }
  EXPECT_LT(distance * std::sqrt(n), 1.95);
}

/// Pearson's test of whole numbers from 0, at about the same level.
void expect_frequencies(const Values& x, const Values& chances) {
  Values seen(chances.size());
  for (double value : x)
    seen.at(static_cast<size_t>(value)) += 1;
  double statistic = 0, freedom = -1;
  for (size_t i = 0; i < seen.size(); ++i) {
    double expected = chances[i] * static_cast<double>(x.size());
    statistic += seen[i] == expected ? 0 : std::pow(seen[i] - expected, 2) / expected;
    freedom += expected > 0;
  }
  double variance = 2 / (9 * freedom); // Wilson and Hilferty's approximation
  EXPECT_LT(std::cbrt(statistic / freedom), 1 - variance + 3.1 * std::sqrt(variance));
}

void expect_failure(const Build& build, const std::string& message) {
  EXPECT_THAT([&] { draw(build); }, ThrowsMessage<Error>(HasSubstr(message)));
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

long double gamma_density(long double a, long double x) {
  return std::exp((a - 1) * std::log(x) - x - std::lgamma(a));
}

long double gamma_cdf(long double a, long double x) {
  long double sum = 0, term = x / a;
  for (int k = 1; term > sum * 1e-20L; ++k) {
    sum += term;
    term *= x / (a + k);
  }
  return sum * gamma_density(a, x);
}

class Continuous : public ::testing::TestWithParam<DType> {
protected:
  DType dtype = GetParam();
};

TEST_P(Continuous, Uniform) {
  expect_follows(draw([&](Tensor key) { return random_uniform(key, dtype, {count}, -1, 3); }),
                 [](double x) { return (x + 1) / 4; });
}

TEST_P(Continuous, Normal) {
  expect_follows(draw([&](Tensor key) { return random_normal(key, dtype, {count}, 1, 3); }),
                 [](double x) { return normal_cdf((x - 1) / 3); });
}

TEST_P(Continuous, LogNormal) {
  expect_follows(draw([&](Tensor key) { return random_lognormal(key, dtype, {count}, 1, 0.5); }),
                 [](double x) { return normal_cdf((std::log(x) - 1) / 0.5); });
}

TEST_P(Continuous, Exponential) {
  expect_follows(draw([&](Tensor key) { return random_exponential(key, dtype, {count}, 4); }),
                 [](double x) { return -std::expm1(-x / 4); });
}

TEST_P(Continuous, Gamma) {
  const Values shapes{0.08, 0.9, 1, 2.5, 300, 1e8};
  Values x = draw([&](Tensor key) {
    return random_gamma(key, dtype, {6, count}, constant<double>({6, 1}, shapes), 2);
  });
  for (int row = 0; row < 6; ++row) {
    double a = shapes[row];
    SCOPED_TRACE(a);
    auto first = x.begin() + ptrdiff_t{row} * count;
    expect_follows({first, first + count}, [&](double value) {
      return a > 1e6 ? normal_cdf((value / 2 - a) / std::sqrt(a))
                     : static_cast<double>(gamma_cdf(a, value / 2));
    });
  }
}

TEST_P(Continuous, AGammaSampleKeepsItsQuantile) {
  const Values shapes{0.08, 0.5, 1, 3, 40, 2000};
  constexpr int each = 300, samples = 6 * each;
  Values results = draw([&](Tensor key) {
    Tensor alpha = broadcast_to(cast(constant<double>({6, 1}, shapes), dtype), {6, each});
    Tensor x = random_gamma(key, dtype, {6, each}, alpha);
    return stack({alpha, x, grad(sum(x), alpha)});
  });
  for (int i = 0; i < samples; ++i) {
    long double a = results[i], x = results[samples + i], h = 1e-6L * std::min(a, std::sqrt(a));
    auto slope = static_cast<double>((gamma_cdf(a - h, x) - gamma_cdf(a + h, x)) / (2 * h) /
                                     gamma_density(a, x));
    ASSERT_NEAR(results[2 * samples + i], slope, 1e-6 * slope) << "shape " << a << ", at " << x;
  }
}

TEST_P(Continuous, InvalidParametersGiveNaN) {
  Values x = draw([&](Tensor key) {
    Tensor bad = cast(constant<double>({2}, {-1, NAN}), dtype);
    return concatenate(
        {random_uniform(key, dtype, {2}, 0, bad), random_uniform(key, dtype, {2}, 0, HUGE_VAL),
         random_normal(key, dtype, {2}, 0, bad), random_exponential(key, dtype, {2}, bad),
         random_gamma(key, dtype, {4}, constant<double>({4}, {-1, 0, NAN, HUGE_VAL}))});
  });
  EXPECT_THAT(x, Each(IsNan()));
}

INSTANTIATE_TEST_SUITE_P(Distributions, Continuous, ::testing::Values(f32, f64),
                         [](const auto& info) { return to_string(info.param); });

TEST(Distributions, GammaHasSecondDerivatives) {
  // The mean of x*x is a * (a + 1).
  Values curvature = draw([](Tensor key) {
    Tensor alpha = full(f64, {}, 1.5);
    return grad(grad(mean(square(random_gamma(key, f64, {20'000}, alpha))), alpha), alpha);
  });
  EXPECT_NEAR(curvature[0], 2, 0.01);
}

TEST(Distributions, UniformStaysInsideAfterRounding) {
  for (DType dtype : {f16, bf16, f32, f64}) {
    for (auto [low, high] : {std::pair(0.0, 1.0), {0.1, 0.3}, {-3.0, 0.0}, {1024.0, 1040.0}}) {
      auto [least, most] = std::ranges::minmax(
          draw([&](Tensor key) { return random_uniform(key, dtype, {count}, low, high); }));
      EXPECT_GE(least, low) << to_string(dtype);
      EXPECT_LT(most, high) << to_string(dtype);
    }
  }
  EXPECT_THAT(draw([](Tensor key) { return random_uniform(key, f32, {99}, 1, 1 + 0x1p-23); }),
              Each(1));
  EXPECT_THAT(draw([](Tensor key) { return random_uniform(key, f32, {99}, 2, 2); }), Each(2));
  expect_follows(draw([](Tensor key) { return random_uniform(key, f32, {count}, -3e38, 3e38); }),
                 [](double x) { return 0.5 + x / 6e38; });
}

TEST(Distributions, Bernoulli) {
  for (double p : {0.001, 0.3})
    expect_frequencies(draw([&](Tensor key) { return random_bernoulli(key, {count}, p); }),
                       {1 - p, p});
  Values totals = draw([](Tensor key) {
    return sum(random_bernoulli(key, {count, 2}, constant<float>({2}, {0, 1})), 0);
  });
  EXPECT_THAT(totals, ElementsAre(0, count));
}

TEST(Distributions, Integers) {
  expect_frequencies(draw([](Tensor key) { return random_integers(key, i8, {count}, -3, 4) + 3; }),
                     Values(7, 1.0 / 7));
  expect_frequencies(
      draw([](Tensor key) { return random_integers(key, u8, {count}, 0, Dim(256)); }),
      Values(256, 1.0 / 256));
  // With too few bits, a range of three quarters of the type favours its start or some remainders.
  auto large = [](Tensor key) { return random_integers(key, u64, {count}, 0, uint64_t{3} << 62); };
  expect_follows(draw(large), [](double x) { return x / 0x3p62; });
  expect_frequencies(draw([&](Tensor key) { return large(key) % 3; }), Values(3, 1.0 / 3));
  expect_follows(
      draw([](Tensor key) { return random_integers(key, i64, {count}, INT64_MIN, INT64_MAX); }),
      [](double x) { return 0.5 + x * 0x1p-64; });
}

TEST(Distributions, Categorical) {
  const Values chances{0.5, 0, 0.3, 0.199, 0.001};
  Values x = draw([&](Tensor key) {
    Tensor logits = cast(log(constant<double>({5}, chances)) + 1000, f32);
    return random_categorical(key, broadcast_to(logits, {count, 5}));
  });
  expect_frequencies(x, chances);
}

TEST(Distributions, EveryPermutationIsAsLikely) {
  Module module("shuffle");
  module.entry("main", [](Entry& e) {
    Tensor key = e.input("key", u64, {});
    e.output("order", random_permutation(key, 4));
    e.output("rows", random_permutation(key, constant<int>({1, 4}, {0, 1, 2, 3}), -1));
  });
  runtime::Context context(compile(module).load());
  std::vector<Values> orders{{0, 1, 2, 3}};
  for (Values next = orders[0]; std::ranges::next_permutation(next).found;)
    orders.push_back(next);
  Values ranks;
  for (int key = 0; key < 5000; ++key) {
    Arrays outputs = context.call("main", {{"key", make_array(u64, {}, {1.0 * key})}});
    Values order = elements(outputs.at("order"));
    ASSERT_EQ(elements(outputs.at("rows")), order);
    ranks.push_back(static_cast<double>(std::ranges::find(orders, order) - orders.begin()));
  }
  expect_frequencies(ranks, Values(24, 1.0 / 24));
}

TEST(Distributions, DerivedKeysAreDistinctAndIndependent) {
  Values keys = draw([](Tensor key) {
    Tensor children = random_fold_in(key + cast(arange(30), u64), expand_dims(arange(30), 1));
    return random_fold_in(expand_dims(children, 2), arange(30) - 1);
  });
  EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), keys.size());
  Values sums = draw([](Tensor key) {
    Tensor total = zeros(f32, {count});
    for (Tensor child : random_split(key, 4))
      total = total + random_normal(child, f32, {count});
    return total;
  });
  expect_follows(sums, [](double x) { return normal_cdf(x / 2); });
}

TEST(Distributions, InvalidParametersOfDiscreteDrawsFail) {
  expect_failure([](Tensor key) { return random_bernoulli(key, {2}, 1.5); },
                 "random_bernoulli: needs a probability in [0, 1], not 1.5");
  expect_failure([](Tensor key) { return random_bernoulli(key, {2}, cast(key, f32)); },
                 "random_bernoulli: a probability is not in [0, 1]");
  const std::string bad_range = "random_integers: the range is empty, or does not fit in ";
  expect_failure([](Tensor key) { return random_integers(key, i32, {2}, 2024, key); },
                 bad_range + "i32");
  expect_failure([](Tensor key) { return random_integers(key, u8, {2}, 0, 257); },
                 bad_range + "u8");
  expect_failure([](Tensor key) { return random_integers(key, u64, {2}, 0, -cast(key, i64)); },
                 bad_range + "u64");
  expect_failure([](Tensor key) { return random_integers(key, i32, {2}, 0, 2.5); },
                 "random_integers: needs integer bounds, not f32");
  for (double logit : {-HUGE_VAL, HUGE_VAL, double{NAN}})
    expect_failure([&](Tensor key) { return random_categorical(key, full(f32, {3}, logit)); },
                   "random_categorical: the largest logit of a row is not finite");
  expect_failure([](Tensor key) { return random_normal(key, f32, {2}, zeros(f32, {3, 2})); },
                 "random_normal: cannot broadcast a parameter of f32[3, 2] to [2]");
}

} // namespace
} // namespace ingot::testing
