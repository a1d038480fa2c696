// What is concluded from the bounds of named sizes holds at every point within them.
#include "dialects/size/bounds.h"
#include "tests/dialects/size/expression.h"

#include <gtest/gtest.h>

namespace ingot::test {
namespace {

const Size a = Size::symbol("a"), b = Size::symbol("b");

Bounds bounds_of(Interval of_a, Interval of_b) {
  Bounds bounds;
  bounds.declare("a", of_a);
  bounds.declare("b", of_b);
  return bounds;
}

/// Calls visit(bounds, size, point) at every point within random bounds, for random sizes.
void for_random_sizes(const auto& visit) {
  Random random;
  for (int trial = 0; trial < 3000 && !testing::Test::HasFailure(); ++trial) {
    const Interval of_a{random(0, 2), random(2, 6)}, of_b{random(0, 3), random(3, 5)};
    const Size size = random_expression(random, {.symbols = {of_a.max, of_b.max}}, 3).size;
    for (int64_t x = of_a.min; x <= of_a.max; ++x)
      for (int64_t y = of_b.min; y <= of_b.max; ++y)
        visit(bounds_of(of_a, of_b), size, Point{.symbols = {x, y}});
  }
}

TEST(Bounds, AreTightWhereEachSizeStandsOnce) {
  const Bounds bounds = bounds_of({1, 8}, {2, 5});
  auto range = [&](const Size& size) {
    return std::pair(bounds.range(size).min, bounds.max(size));
  };
  using Range = std::pair<int64_t, int64_t>;
  EXPECT_EQ(range(3 * a - b), Range(-2, 22));
  EXPECT_EQ(range(a * b), Range(2, 40));
  EXPECT_EQ(range(floor_div(a, b)), Range(0, 4));
  EXPECT_EQ(range(min_size(a, b)), Range(1, 5));
  EXPECT_EQ(range(max_size(a, b)), Range(2, 8));
}

TEST(Bounds, LetTermsThatShareASizeCancel) {
  const Bounds bounds = bounds_of({0, 100}, {0, 0});
  EXPECT_EQ(bounds.range(floor_mod(a, 4)).min, 0);
  EXPECT_EQ(bounds.max(floor_mod(a, 4)), 3);
  EXPECT_EQ(bounds.range(a - min_size(a, 3)).min, 0);
}

TEST(Bounds, KeepAProductOfExtentsFromBeingNegative) {
  const Bounds bounds = bounds_of({3, 100}, {3, 50});
  const Size last_of_a = a - max_size(a - 5, 0), last_of_b = b - max_size(b - 5, 0);
  for (const Size& size : {(a - 2) * (b - 2), (a - 3) * (a - 3), last_of_a * last_of_b,
                           floor_div(a - 3, 2) * floor_div(b - 3, 2), floor_mod(a, 4) * b})
    EXPECT_GE(bounds.range(size).min, 0) << size;
}

TEST(Bounds, Saturate) {
  EXPECT_EQ(bounds_of({0, int64_t{1} << 40}, {0, int64_t{1} << 40}).max(a * b + 1), INT64_MAX);
}

TEST(Bounds, HoldEveryValue) {
  for_random_sizes([](const Bounds& bounds, const Size& size, const Point& point) {
    ASSERT_TRUE(bounds.range(size).contains(point(size))) << size << " is " << point(size);
  });
}

TEST(Bounds, LeaveAnIncreasingSizeAsItIs) {
  const Size size = 4 * a * b + floor_div(a + 1, 2) + 3;
  EXPECT_EQ(bounds_of({0, 8}, {0, 8}).increasing_bound(size), size);
}

TEST(Bounds, GiveAnUpperBoundThatNeverFalls) {
  for_random_sizes([](const Bounds& bounds, const Size& size, const Point& point) {
    const Size bound = bounds.increasing_bound(size);
    ASSERT_GE(point(bound), point(size)) << bound << " for " << size;
    for (size_t grown : {0, 1}) {
      Point next = point;
      ++next.symbols[grown];
      ASSERT_GE(next(bound), point(bound)) << bound << " for " << size;
    }
  });
}

TEST(Bounds, SeeThatAProductWithAClampedPartOfAHalfIsNotNegative) {
  Bounds bounds;
  bounds.declare("a", {0, 40});
  bounds.declare("b", {0, 40});
  const Size half = ceil_div(b, 2);
  EXPECT_EQ(bounds.range(a * (half - max_size(half - 2, 0))).min, 0);
}

TEST(Bounds, CallOnlyWhatCannotBeNegativePlainlyNonnegative) {
  EXPECT_TRUE(is_plainly_nonnegative(a * b + max_size(a - b, 0)));
  EXPECT_FALSE(is_plainly_nonnegative(Size::operand(0)));
  for_random_sizes([](const Bounds&, const Size& size, const Point& point) {
    ASSERT_TRUE(point(size) >= 0 || !is_plainly_nonnegative(size)) << size;
  });
}

} // namespace
} // namespace ingot::test
