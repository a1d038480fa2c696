// What <ingot/runtime.hpp> adds to the C API.
#include "tests/runtime/support.h"

#include <type_traits>

namespace ingot::runtime::test {
namespace {

static_assert(!std::is_copy_constructible_v<Context>);
static_assert(std::is_nothrow_move_constructible_v<Context>);

TEST(Array, OwnsItsElements) {
  const Array zeros(i32, {2, 2});
  Array copy = zeros;
  copy.values<std::int32_t>()[3] = 7;
  EXPECT_THAT(elements<std::int32_t>(zeros), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(elements<std::int32_t>(copy), ElementsAre(0, 0, 0, 7));
  EXPECT_EQ(copy.size(), 4);
  EXPECT_EQ(copy.bytes().size(), 16U);
}

TEST(Array, TakesItsTypeFromItsValues) {
  EXPECT_EQ(Array({}, std::vector<std::int64_t>{3}).dtype(), i64);
  EXPECT_THAT(elements<bool>(Array({2}, std::vector{true, false})), ElementsAre(true, false));
}

TEST(Array, RefusesMistakes) {
  EXPECT_ERROR(floats({2, 2}, {1}), "shape [2, 2] needs 4 values, but got 1");
  EXPECT_ERROR(Array(f32, {1}).values<double>(), "holds f32, not f64");
  EXPECT_ERROR(Array(f32, {-1}), "no array can be f32 [-1]");
  EXPECT_ERROR(Array(f32, {1LL << 40, 1LL << 40}), "no array can be");
  EXPECT_ERROR(Array(f32, std::vector<std::int64_t>(9, 1)), "no array can be");
}

TEST(Wrapper, ThrowsTheStatus) {
  EXPECT_THAT([] { toy_weights().get("gain"); }, testing::Throws<StatusError>(testing::Property(
                                                     &StatusError::status, INGOT_NOT_FOUND)));
}

TEST(Wrapper, AContextKeepsItsWeightsAndLibraryAlive) {
  const auto open = [] {
    Weights weights(Model::open(INGOT_TOY_LIBRARY));
    weights.load(recorded("state_dict.safetensors"));
    return Context(weights, {.threads = 2});
  };
  Context context = open();
  context = open();
  Arrays outputs = context.call("predict", {{"x", floats({1, 3}, {1, 1, 1})}});
  EXPECT_THAT(elements(outputs["y"]), ElementsAre(16, 35));
}

TEST(Wrapper, NamesMissingAndUnknownInputs) {
  Context context(toy_weights());
  const Array x(f32, {1, 3});
  EXPECT_ERROR(context.call("train", {{"x", x}}),
               "train: missing input 'label'; it takes 'x', 'label'");
  EXPECT_ERROR(context.call("predict", {{"X", x}}), "predict: unknown input 'X'; it takes 'x'");
  EXPECT_ERROR(context.call("reset", {{"x", x}}), "it takes none");
  EXPECT_ERROR(context.call("fit", {}), "no entry point 'fit'");
}

} // namespace
} // namespace ingot::runtime::test
