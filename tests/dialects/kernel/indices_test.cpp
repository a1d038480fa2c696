// The algebra of kernels' indices, against plain integers at every iteration.
#include "dialects/kernel/indices.h"
#include "tests/dialects/size/expression.h"

#include <gmock/gmock.h>

namespace ingot::kernel {
namespace {

using test::Point;
using test::Random;
using testing::ElementsAre;
using testing::Optional;

const Size a = Size::symbol("a"), b = Size::symbol("b");
const Size i0 = Size::loop(0), i1 = Size::loop(1), i2 = Size::loop(2);

/// Visits the iterations of a nest in order.
void for_each_iteration(Point point, llvm::ArrayRef<Size> extents, const auto& visit) {
  if (point.loops.size() == extents.size())
    return visit(point);
  const int64_t count = point(extents[point.loops.size()]);
  for (point.loops.push_back(0); point.loops.back() < count; ++point.loops.back())
    for_each_iteration(point, extents, visit);
}

/// Two shapes that group one list of factors differently, as the sides of a reshape do.
std::pair<Sizes, Sizes> random_reshape(Random& random) {
  const Size choices[] = {1, 2, 3, 4, a, b, a + 1};
  Sizes factors;
  for (int64_t count = random(1, 4); count > 0; --count)
    factors.push_back(choices[random(0, std::ssize(choices) - 1)]);
  auto group = [&] {
    Sizes shape(random(1, 3), 1);
    for (const Size& factor : factors) {
      Size& extent = shape[random(0, std::ssize(shape) - 1)];
      extent = extent * factor;
    }
    return shape;
  };
  return {group(), group()};
}

TEST(Indices, KnowTheirLoopsAndOperands) {
  EXPECT_EQ(loops_in(a * i0 + floor_div(i2, 3)), only(0) | only(2));
  EXPECT_TRUE(uses_operands(min_size(Size::operand(0), a)));
  EXPECT_FALSE(uses_operands(i0 + a));
  EXPECT_EQ(replace_loops(4 * i0 + i1, {i1, i0 + 1}), 4 * i1 + i0 + 1);
}

TEST(Indices, FlattenUndoesUnflattenExactly) {
  Random random;
  for (int trial = 0; trial < 500; ++trial) {
    const Sizes shape = random_reshape(random).first;
    if (product(shape) != 1)
      ASSERT_EQ(flatten(unflatten(i0, shape), shape), i0) << to_string(shape);
  }
}

TEST(Indices, OfAReshapeNameTheSameElement) {
  Random random;
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    const auto [to, from] = random_reshape(random);
    Sizes indices = unflatten(flatten(loop_indices(to.size()), to), from);
    for (Size& index : indices)
      index = simplify(index, to);
    int64_t position = 0;
    for_each_iteration({.symbols = {random(1, 3), random(1, 3)}}, to, [&](const Point& point) {
      int64_t rest = position++;
      for (size_t axis = from.size(); axis-- > 0; rest /= point(from[axis]))
        ASSERT_EQ(point(indices[axis]), rest % point(from[axis]))
            << to_string(indices) << " from " << to_string(from) << " to " << to_string(to);
    });
  }
}

TEST(Indices, LoseOnlyTheDivisionsThatTheExtentsDecide) {
  EXPECT_EQ(simplify(floor_div(4 * i0 + i1, 4), {a, 4}), i0);
  EXPECT_EQ(simplify(floor_mod(b * i0 + i1, b), {a, b}), i1);
  EXPECT_EQ(simplify(floor_div(14 * i0 + i1, 28), {a, 14}), floor_div(i0, 2));
  EXPECT_EQ(simplify(floor_div(14 * i0 + i1, 28), {a, 15}), floor_div(14 * i0 + i1, 28));
  EXPECT_EQ(simplify(floor_div(i1, 4), {a, 5}), floor_div(i1, 4));
  EXPECT_EQ(simplify(floor_div(i1, a), {a, b}), floor_div(i1, a));
  EXPECT_EQ(simplify(floor_div(-i1, 4), {a, 4}), floor_div(-i1, 4));
}

TEST(Indices, KeepTheirValueWhenSimplified) {
  Random random;
  for (int trial = 0; trial < 20000 && !HasFailure(); ++trial) {
    const Sizes extents = {random(0, 1) ? a : Size(random(1, 4)), random(1, 4)};
    const Point sizes{.symbols = {random(1, 4)}};
    const Size divisor = random(0, 1) ? a : Size(random(1, 8));
    const Size index = floor_div(
        random_expression(random, {.symbols = sizes.symbols, .loops = {1, 1}}, 2).size, divisor);
    const Size simpler = simplify(index, extents);
    for_each_iteration(sizes, extents, [&](const Point& point) {
      ASSERT_EQ(point(simpler), point(index))
          << index << " became " << simpler << " in " << to_string(extents);
    });
  }
}

TEST(Indices, HaveAStrideOnlyIfEveryStepIsTheSame) {
  EXPECT_EQ(stride_of(4 * a * i0 + i1, 0), 4 * a);
  EXPECT_EQ(stride_of(floor_div(i0, 2) + i1, 1), Size(1));
  EXPECT_EQ(stride_of(i0, 1), Size(0));
  EXPECT_EQ(stride_of(floor_div(i0, 2), 0), std::nullopt);
  EXPECT_EQ(stride_of(i0 * i0, 0), std::nullopt);
  EXPECT_EQ(stride_of(i0 * i1, 0), std::nullopt);
  EXPECT_EQ(stride_of(i0 * Size::operand(0), 0), std::nullopt);
}

TEST(Indices, AreDenseOnlyIfTheyCountThroughEachElementOnce) {
  const Sizes extents = {a, 3, 4};
  EXPECT_THAT(dense_order(12 * i0 + 4 * i1 + i2, extents, 12 * a), Optional(ElementsAre(0, 1, 2)));
  EXPECT_THAT(dense_order(a * i2 + i0, extents, 4 * a), Optional(ElementsAre(2, 0)));
  EXPECT_EQ(dense_order(5 * i1 + i2, extents, 15), std::nullopt);     // gaps
  EXPECT_EQ(dense_order(3 * i1 + i2, extents, 10), std::nullopt);     // overlaps
  EXPECT_EQ(dense_order(4 * i1 + i2, extents, 16), std::nullopt);     // only a part
  EXPECT_EQ(dense_order(4 * i1 + i2 + 1, extents, 12), std::nullopt); // shifted
}

} // namespace
} // namespace ingot::kernel
