// Calls, and every check that they make.
#include "tests/runtime/support.h"

#include <array>
#include <limits>

namespace ingot::runtime::test {
namespace {

class Call : public testing::Test {
protected:
  /// Calls `predict` on the views, which a test may have changed.
  ingot_status predict(const ingot_call_options* options = nullptr) {
    return ingot_call(context_.handle(), TOY_PREDICT, &x_view_, 1, &y_view_, 1, options);
  }

  ingot_status predict_sized(std::int64_t batch, const ingot_artifact* artifact = &toy_artifact) {
    return ingot_call_sized(context_.handle(), artifact, TOY_PREDICT, 0, &batch, &x_view_.data,
                            &y_view_.data, nullptr);
  }

  ingot_status train(const Array& x, const Array& label) {
    const std::array inputs = {x.tensor(), label.tensor()};
    const Array loss(f32, {});
    const ingot_tensor output = loss.tensor();
    return ingot_call(context_.handle(), TOY_TRAIN, inputs.data(), 2, &output, 1, nullptr);
  }

  Weights weights_ = toy_weights();
  Context context_{weights_, {.threads = 1}};
  Array x_ = floats({2, 3}, {1, 0, 0, 0, 1, 1});
  Array y_{f32, {2, 2}};
  ingot_tensor x_view_ = x_.tensor();
  ingot_tensor y_view_ = y_.tensor();
};

TEST_F(Call, RunsOnTensors) {
  ASSERT_OK(predict());
  EXPECT_THAT(elements(y_), ElementsAre(11, 24, 15, 31));
}

TEST_F(Call, RunsOnSizesAndPointers) {
  ASSERT_OK(predict_sized(1));
  EXPECT_THAT(elements(y_), ElementsAre(11, 24, 0, 0));
}

TEST_F(Call, ServesEverySizeInRange) {
  for (const std::int64_t batch : {0, 1, 7, 1024})
    EXPECT_THAT(context_.call("predict", {{"x", Array(f32, {batch, 3})}}).at("y").shape(),
                ElementsAre(batch, 2));
}

TEST_F(Call, RefusesSizesOutOfRange) {
  x_view_.shape[0] = 1025;
  EXPECT_FAILS(predict(), INGOT_OUT_OF_RANGE,
               "predict: input 'x' has batch = 1025, outside the compiled range 0..1024");
  EXPECT_FAILS(predict_sized(1025), INGOT_OUT_OF_RANGE, "batch = 1025");
  EXPECT_FAILS(predict_sized(-1), INGOT_OUT_OF_RANGE, "batch = -1");
}

TEST_F(Call, RefusesSizesAboveTheContextsLimit) {
  context_ = Context(weights_, {.limits = {{"batch", 1}}});
  EXPECT_OK(predict_sized(1));
  EXPECT_FAILS(predict(), INGOT_OUT_OF_RANGE, "batch = 2, above this context's limit of 1");
}

TEST_F(Call, ChecksTheEntryAndTheCounts) {
  ingot_context* context = context_.handle();
  EXPECT_FAILS(call_plain(context_, 4), INGOT_NOT_FOUND, "no entry point 4");
  EXPECT_FAILS(ingot_call(context, TOY_TRAIN, &x_view_, 1, &y_view_, 1, nullptr),
               INGOT_INVALID_ARGUMENT, "train: expected 2 inputs, but got 1");
  EXPECT_FAILS(ingot_call(context, TOY_PREDICT, &x_view_, 1, nullptr, 0, nullptr),
               INGOT_INVALID_ARGUMENT, "predict: expected 1 output, but got 0");
  EXPECT_FAILS(ingot_call(context, TOY_PREDICT, nullptr, 1, &y_view_, 1, nullptr),
               INGOT_INVALID_ARGUMENT, "is null");
  EXPECT_FAILS(ingot_call_sized(context, &toy_artifact, 0, 99, nullptr, nullptr, nullptr, nullptr),
               INGOT_INVALID_ARGUMENT, "from another version");
  EXPECT_FAILS(ingot_call_sized(context, &toy_artifact, 0, 0, nullptr, nullptr, nullptr, nullptr),
               INGOT_INVALID_ARGUMENT, "is null");
  EXPECT_FAILS(ingot_call(nullptr, TOY_RESET, nullptr, 0, nullptr, 0, nullptr),
               INGOT_INVALID_ARGUMENT, "`context` is null");
}

TEST_F(Call, ChecksTypes) {
  y_view_.dtype = 99;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "output 'y' must be f32, but is unknown");
  x_view_.dtype = INGOT_F64;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "predict: input 'x' must be f32, but is f64");
}

TEST_F(Call, ChecksRanksAndConstantExtents) {
  x_view_.shape[1] = 4;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "'x' must have shape [batch, 3], but has [2, 4]");
  x_view_.rank = 1;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "must have shape [batch, 3], but has [2]");
  x_view_.rank = 100;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "but has rank 100");
}

TEST_F(Call, ChecksThatExtentsAgree) {
  EXPECT_FAILS(train(x_, labels({0, 0, 0})), INGOT_INVALID_ARGUMENT,
               "train: input 'label' must have shape [batch], but has [3] rather than [2], where "
               "input 'x' gives batch = 2");
  y_view_.shape[0] = 1;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT,
               "output 'y' must have shape [batch, 2], but has [1, 2] rather than [2, 2]");
  EXPECT_ERROR(context_.call("halves", {{"whole", Array(f64, {6})}, {"like", Array(u8, {3})}}),
               "[2*length + 1], but has [6] rather than [7], where input 'like' gives length = 3");
}

TEST_F(Call, ResetsTheSizesThatAnEntryDoesNotUse) {
  context_.call("halves", {{"whole", Array(f64, {7})}, {"like", Array(u8, {3})}});
  EXPECT_OK(predict()); // the model asserts it
}

TEST_F(Call, AllowsNullDataOnlyWithoutElements) {
  x_view_.data = y_view_.data = nullptr;
  EXPECT_OK(predict_sized(0));
  EXPECT_FAILS(predict_sized(1), INGOT_INVALID_ARGUMENT, "input 'x' has null data");
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "input 'x' has null data");
}

TEST_F(Call, NeedsOnlyElementAlignment) {
  y_view_.data = &y_.bytes()[4];
  EXPECT_OK(predict_sized(1));
  y_view_.data = &y_.bytes()[2];
  EXPECT_FAILS(predict_sized(1), INGOT_INVALID_ARGUMENT, "output 'y' must be aligned to 4 bytes");
}

TEST_F(Call, RefusesOutputsThatOverlap) {
  std::array<float, 16> memory = {};
  x_view_.data = &memory[4];
  for (std::size_t start = 0; start <= 10; start++) {
    y_view_.data = &memory[start];
    if (start == 0 || start == 10)
      EXPECT_OK(predict());
    else
      EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "output 'y' overlaps input 'x'");
  }

  const Array whole(f64, {5});
  const Array like(u8, {2});
  const Array half(f64, {2});
  const std::array inputs = {whole.tensor(), like.tensor()};
  const std::array outputs = {half.tensor(), half.tensor()};
  EXPECT_ERROR(context_.call(TOY_HALVES, inputs, outputs), "output 'a_b' overlaps output 'a/b'");
}

TEST_F(Call, RefusesTheContextOfAnotherModel) {
  ingot_artifact other = toy_artifact;
  other.name = "other";
  EXPECT_FAILS(predict_sized(1, &other), INGOT_INVALID_ARGUMENT,
               "model 'other' was given a context of another model, 'toy'");
}

TEST_F(Call, ChecksTheDeviceAndTheStream) {
  ingot_call_options options = INGOT_INIT(ingot_call_options);
  EXPECT_OK(predict(&options));
  options.stream = &options;
  EXPECT_FAILS(predict(&options), INGOT_INVALID_ARGUMENT, "the stream must be null");
  options.device = 1;
  EXPECT_FAILS(predict(&options), INGOT_UNSUPPORTED, "must be INGOT_DEVICE_HOST, but is 1");
  options.struct_size = sizeof options.struct_size; // both fields now take their defaults
  EXPECT_OK(predict(&options));
}

TEST_F(Call, AcceptsTensorsFromANewerHeader) {
  struct Newer {
    ingot_tensor tensor;
    std::int64_t added = 0;
  };
  const Array label = labels({0, 1});
  const Array loss(f32, {});
  const ingot_tensor output = loss.tensor();
  std::array<Newer, 2> inputs = {Newer{x_view_}, Newer{label.tensor()}};
  inputs[0].tensor.struct_size = inputs[1].tensor.struct_size = sizeof(Newer);
  const auto call = [&] {
    return ingot_call(context_.handle(), TOY_TRAIN, &inputs[0].tensor, 2, &output, 1, nullptr);
  };
  EXPECT_OK(call());
  inputs[1].added = 1;
  EXPECT_FAILS(call(), INGOT_UNSUPPORTED, "a field that is newer than this runtime");
  inputs[0].tensor.struct_size = offsetof(ingot_tensor, data);
  EXPECT_FAILS(call(), INGOT_INVALID_ARGUMENT, "INGOT_INIT(ingot_tensor)");
}

TEST_F(Call, InfersOutputShapesWithoutData) {
  x_view_.shape[0] = 7;
  x_view_.data = nullptr;
  ingot_tensor output = INGOT_INIT(ingot_tensor);
  ASSERT_OK(ingot_output_shapes(context_.handle(), TOY_PREDICT, &x_view_, 1, &output, 1));
  EXPECT_EQ(output.dtype, INGOT_F32);
  EXPECT_EQ(output.rank, 2);
  EXPECT_THAT(output.shape, ElementsAre(7, 2, 0, 0, 0, 0, 0, 0));
}

TEST_F(Call, RefusesExtentsThatNoTensorCanHave) {
  ingot_abi_entry entry = toy_artifact.entries[TOY_PREDICT];
  entry.extents = [](const std::int64_t* sizes, std::int64_t* extents) {
    toy_artifact.entries[TOY_PREDICT].extents(sizes, extents);
    extents[2] -= 3;
  };
  ingot_artifact artifact = toy_artifact;
  artifact.entries = &entry;
  artifact.entry_count = 1;
  Context context{Weights(Model(&artifact))};
  EXPECT_ERROR(context.call("predict", {{"x", x_}}), "'y' would have the impossible shape [-1, 2]");
}

TEST_F(Call, NeedsValuesForTheVariablesThatItReads) {
  Weights weights{Model(&toy_artifact)};
  context_ = Context(weights);
  EXPECT_FAILS(predict(), INGOT_INVALID_STATE, "predict: parameter 'weight' has no value");
  weights.set("bias", Array(f32, {2}));
  EXPECT_FAILS(train(x_, labels({0, 1})), INGOT_INVALID_STATE, "train: state 'step' has no value");
  ASSERT_OK(call_plain(context_, TOY_RESET));
  EXPECT_OK(train(x_, labels({0, 1})));
}

TEST_F(Call, UpdatesVariables) {
  ASSERT_OK(train(x_, labels({1, 0})));
  EXPECT_THAT(elements(weights_.get("bias")), ElementsAre(10, 21));
  EXPECT_THAT(elements<std::int64_t>(weights_.get("step")), ElementsAre(6));
}

TEST_F(Call, ACheckBeforeAnyWriteLeavesTheWeightsUsable) {
  EXPECT_EQ(train(x_, labels({0, -3})), INGOT_CHECK_FAILED);
  EXPECT_STREQ(ingot_error_message(), "toy.cpp:12: label -3 is outside 0..1 (100%s {})");
  EXPECT_THAT(elements(weights_.get("bias")), ElementsAre(10, 20));
  EXPECT_OK(predict());
}

TEST_F(Call, ACheckAfterAWriteSpoilsWhatTheEntryWrites) {
  const float infinity = std::numeric_limits<float>::infinity();
  EXPECT_EQ(train(floats({1, 3}, {infinity, 0, 0}), labels({0})), INGOT_CHECK_FAILED);
  EXPECT_STREQ(ingot_error_message(), "the loss is not finite");
  EXPECT_FAILS(predict(), INGOT_INVALID_STATE, "parameter 'bias' was left half updated");
  EXPECT_ERROR(weights_.get("step"), "state 'step' was left half updated");

  const TemporaryFolder folder;
  EXPECT_ERROR(weights_.save(folder / "w.safetensors"), "'bias' was left half updated");
  EXPECT_EQ(folder.file_count(), 0);

  weights_.set("bias", Array(f32, {2}));
  EXPECT_OK(predict());
}

} // namespace
} // namespace ingot::runtime::test
