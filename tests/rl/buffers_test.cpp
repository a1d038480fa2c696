#include "runtime/rl/replay.h"
#include "runtime/rl/rollout.h"

#include <gmock/gmock.h>

namespace ingot::rl {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;

Replay counting(std::int64_t capacity, double alpha, int count) {
  Replay replay(1, capacity, alpha);
  for (int i = 0; i < count; ++i) {
    const auto value = static_cast<float>(i);
    replay.add(&value);
  }
  return replay;
}

/// Of 200,000 draws from 11 records, against these relative chances.
double chi_squared(const Replay& replay, const std::vector<double>& chances) {
  std::vector<std::int64_t> indices(200'000);
  std::vector<float> weights(indices.size());
  std::uint64_t random = 1;
  replay.sample(random, 0.5, indices, weights.data());
  const double total = std::reduce(chances.begin(), chances.end());
  double statistic = 0;
  for (int i = 0; i < 11; ++i) {
    const double expected = indices.size() * chances[i] / total;
    statistic += std::pow(std::ranges::count(indices, i) - expected, 2) / expected;
  }
  return statistic;
}
// With 10 degrees of freedom, chance exceeds it once in a hundred times.
constexpr double critical = 23.21;

TEST(Replay, KeepsTheLatestAndSamplesThemEvenly) {
  const Replay replay = counting(11, 0, 14);
  EXPECT_THAT(std::vector(replay.records(), replay.records() + replay.size()),
              ElementsAre(11, 12, 13, 3, 4, 5, 6, 7, 8, 9, 10));
  EXPECT_LT(chi_squared(replay, std::vector<double>(11, 1)), critical);
}

TEST(Replay, SamplesByPriority) {
  for (const std::int64_t capacity : {11, 16, 21}) {
    Replay replay = counting(capacity, 0.5, 10);
    const std::vector<std::int64_t> indices{0, 1, 2, 3, 4, 5, 6, 7, 8};
    const std::vector<float> errors{4, -9, 0.25, 1, 16, 4, 0.01F, 25, 1};
    replay.prioritise(indices, errors.data());
    replay.add(errors.data());
    // The tenth has its first priority still, and the last the highest so far.
    const std::vector<double> chances{2, 3, 0.5, 1, 4, 2, 0.1, 5, 1, 1, 5};
    EXPECT_LT(chi_squared(replay, chances), critical) << capacity;
    EXPECT_GT(chi_squared(replay, {2, 3, 0.5, 1, 4, 2, 0.1, 5, 1, 1.1, 5}), critical);

    std::vector<std::int64_t> drawn(5000);
    std::vector<float> weights(drawn.size());
    std::uint64_t random = 2;
    replay.sample(random, 0.5, drawn, weights.data());
    for (std::size_t i = 0; i < drawn.size(); ++i)
      ASSERT_NEAR(weights[i], std::sqrt(0.1 / chances[drawn[i]]), 1e-4);
  }
}

const Layout layout(1);

/// Step `t` leads from the observation t to t + 1, and gives the reward 2^t.
std::vector<float> step(int t, bool terminates = false, bool truncates = false) {
  std::vector<float> record(layout.width());
  record[layout.find("observation")->offset] = t;
  record[Layout::next_observation] = t + 1;
  record[Layout::reward] = 1 << t;
  record[Layout::terminated] = terminates;
  record[Layout::ended] = terminates || truncates;
  return record;
}

std::vector<float> column(const auto& buffer, const char* name) {
  std::vector<float> values(buffer.size());
  for (std::int64_t i = 0; i < buffer.size(); ++i)
    values[i] = buffer.records()[i * layout.width() + layout.find(name)->offset];
  return values;
}

TEST(NSteps, SumRewardsAndLookBeyondATruncationButNotATermination) {
  Replay replay(layout.width(), 100, 0);
  NSteps windows(layout, 2, 3, 0.5);
  for (int t = 0; t < 7; ++t) {
    windows.add(0, step(t, t == 3, t == 5).data(), replay);
    if (t < 2)
      windows.add(1, step(20).data(), replay);
  }
  EXPECT_THAT(column(replay, "observation"), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(column(replay, "next_observation"), ElementsAre(3, 4, 4, 4, 6, 6));
  EXPECT_THAT(column(replay, "reward"), ElementsAre(3, 6, 8, 8, 32, 32));
  EXPECT_THAT(column(replay, "discount"), ElementsAre(0.125, 0, 0, 0, 0.25, 0.5));
}

TEST(Rollout, GivesLambdaReturnsThatStopWithTheirEpisodes) {
  Rollout rollout(layout.width(), 3, 2);
  for (int t = 0; t < 3; ++t) {
    rollout.add(step(t, t == 1));
    rollout.add(step(t, false, t == 1));
  }
  const std::vector<float> values{1, 1, 10, 10, 7, 7}, next{10, 10, 20, 20, 40, 40};
  rollout.estimate(values.data(), next.data(), 0.5, 0.25);
  // G = r + gamma ((1 - lambda) V' + lambda G'), and r + gamma V' where no G' follows.
  const float ended = 1 + 0.5 * (0.75 * 10 + 0.25 * 2), cut = 1 + 0.5 * (0.75 * 10 + 0.25 * 12);
  EXPECT_THAT(column(rollout, "return"), ElementsAre(FloatEq(ended), FloatEq(cut), 2, 12, 24, 24));
  EXPECT_THAT(column(rollout, "advantage"),
              ElementsAre(FloatEq(ended - 1), FloatEq(cut - 1), -8, 2, 17, 17));
}

} // namespace
} // namespace ingot::rl
