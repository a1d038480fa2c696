// The normal form of sizes: what it proves equal, and that it never changes a value.
#include "tests/dialects/size/expression.h"

#include <gtest/gtest.h>

namespace ingot::test {
namespace {

const Size a = Size::symbol("a"), b = Size::symbol("b"), c = Size::symbol("c");

TEST(Sizes, AreEqualWhenTheirPolynomialsAre) {
  EXPECT_EQ((a + b) * (a - b), a * a - b * b);
  EXPECT_EQ(product({a, 4, b}), product({2 * b, 2 * a}));
  EXPECT_EQ(hash_value((a + 1) * b), hash_value(b + b * a));
  EXPECT_TRUE((a + 3 - a).is_constant());
  EXPECT_NE(a * b, a + b);
  EXPECT_NE(a, b);
}

TEST(Sizes, CancelExactDivisions) {
  EXPECT_EQ(floor_div(12 * a * b, 4 * b), 3 * a);
  EXPECT_EQ(floor_div((a + 1) * b, a + 1), b);
  EXPECT_EQ(floor_div(floor_div(a, 2), 3), floor_div(a, 6));
  EXPECT_EQ(floor_mod(4 * a + 3, 4), 3);
  EXPECT_EQ(floor_div(a, 7) * 7 + floor_mod(a, 7), a);
  EXPECT_NE(floor_div(a, 2) * 2, a);
}

TEST(Sizes, DivideTowardsMinusInfinityAndByZeroToZero) {
  EXPECT_EQ(floor_div(-7, 2), -4);
  EXPECT_EQ(floor_div(7, -2), -4);
  EXPECT_EQ(floor_mod(-7, 2), 1);
  EXPECT_EQ(ceil_div(9, 8), 2);
  EXPECT_EQ(floor_div(a, 0), 0);
}

TEST(Sizes, DecideAnExtremumOnlyAtAConstantDistance) {
  EXPECT_EQ(min_size(a + 1, a), a);
  EXPECT_EQ(max_size(a + 1, a), a + 1);
  EXPECT_EQ(min_size(a, b), min_size(b, a));
  EXPECT_NE(min_size(a, b), max_size(a, b));
}

TEST(Sizes, SaturateRatherThanWrap) {
  const Size huge = int64_t{1} << 62;
  EXPECT_EQ(huge + huge, INT64_MAX);
  EXPECT_EQ(huge * -4, -INT64_MAX);
  EXPECT_EQ(huge * a * 4, INT64_MAX * a);
}

TEST(Sizes, KeepTheValueOfRandomExpressions) {
  Random random;
  for (int trial = 0; trial < 20000; ++trial) {
    const Point point{.symbols = {random(0, 6), random(0, 6), random(0, 6)}};
    const auto [size, value] = random_expression(random, point, 3);
    ASSERT_EQ(point(size), value) << size << " at " << testing::PrintToString(point.symbols);
  }
}

TEST(Sizes, FoldToTheirValueWhenEverySymbolIsReplaced) {
  Random random;
  for (int trial = 0; trial < 5000; ++trial) {
    const Point point{.symbols = {random(0, 6), random(0, 6)}};
    const auto [size, value] = random_expression(random, point, 3);
    ASSERT_EQ(size.substitute([&](const Atom& atom) { return Size(point(atom)); }), value) << size;
  }
}

TEST(Sizes, SubstituteOnlyTheChosenLeaves) {
  auto b_as_even = [](const Atom& atom) {
    return atom.name == "b" ? std::optional(2 * c) : std::nullopt;
  };
  EXPECT_EQ((a + floor_div(b, 2)).substitute(b_as_even), a + c);
}

} // namespace
} // namespace ingot::test
