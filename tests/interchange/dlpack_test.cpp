// DLPack tensors on the host. python_test.py takes them from NumPy itself.
#include "tests/runtime/support.h"

#include <ingot/dlpack.h>

#include <cstring>

namespace ingot::runtime::test {
namespace {

using Extents = std::vector<int64_t>;
constexpr DLDataType float32{kDLFloat, 32, 1};

/// Owns what a DLTensor points to.
struct Foreign : DLTensor {
  explicit Foreign(Extents own_shape, Extents own_strides = {})
      : DLTensor{.device = {kDLCPU, 0}}, extents(std::move(own_shape)),
        steps(std::move(own_strides)) {
    data = values;
    ndim = static_cast<int>(extents.size());
    dtype = float32;
    shape = extents.data();
    strides = steps.empty() ? nullptr : steps.data();
  }
  Foreign(const Foreign&) = delete;

  Extents extents, steps;
  alignas(8) float values[12] = {1, 0, 0, 0, 1, 2, 0, 0, 3};
};

class FromDLPack : public testing::Test {
protected:
  ingot_status convert(const DLTensor& source) {
    return ingot_tensor_from_dlpack(&source, &tensor, &device);
  }
  Extents shape() const { return {tensor.shape, tensor.shape + tensor.rank}; }

  Foreign x{{2, 3}};
  ingot_tensor tensor = INGOT_INIT(ingot_tensor);
  int32_t device = -1;
};

TEST_F(FromDLPack, PointsAtTheSameMemory) {
  x.byte_offset = 8;
  ASSERT_OK(convert(x));
  EXPECT_EQ(tensor.data, &x.values[2]);
  EXPECT_EQ(tensor.dtype, INGOT_F32);
  EXPECT_THAT(shape(), ElementsAre(2, 3));
  ASSERT_OK(convert(Foreign({})));
  EXPECT_EQ(tensor.rank, 0);
}

TEST_F(FromDLPack, TakesAnyStridesThatReachTheSameElements) {
  EXPECT_OK(convert(Foreign({2, 3}, {3, 1})));
  EXPECT_OK(convert(Foreign({1, 2, 1, 3}, {-7, 3, 0, 1})));
  Foreign empty({2, 0, 3}, {5, 5, 5});
  empty.data = nullptr, empty.byte_offset = 3;
  EXPECT_OK(convert(empty));
  for (const Extents& strides : {Extents{1, 2}, {4, 1}, {0, 1}, {-3, 1}, {6, 2}})
    EXPECT_FAILS(convert(Foreign({2, 3}, strides)), INGOT_UNSUPPORTED,
                 "must be dense and in row-major order, with strides [3, 1]");
}

TEST_F(FromDLPack, MakesLanesTheLastAxis) {
  Foreign vectors({3, 1}, {1, 1});
  vectors.dtype.lanes = 4;
  ASSERT_OK(convert(vectors));
  EXPECT_THAT(shape(), ElementsAre(3, 1, 4));
  Foreign deep(Extents(8, 1));
  EXPECT_OK(convert(deep));
  deep.dtype.lanes = 2;
  EXPECT_FAILS(convert(deep), INGOT_UNSUPPORTED, "rank 9 with its lanes, above the limit of 8");
}

TEST_F(FromDLPack, KnowsWhereMemoryIs) {
  const std::pair<DLDeviceType, int32_t> places[] = {
      {kDLCPU, INGOT_DEVICE_HOST},         {kDLCUDAHost, INGOT_DEVICE_HOST},
      {kDLROCMHost, INGOT_DEVICE_HOST},    {kDLCUDA, INGOT_DEVICE_CUDA},
      {kDLCUDAManaged, INGOT_DEVICE_CUDA}, {kDLOpenCL, INGOT_DEVICE_OPENCL}};
  for (auto [type, expected] : places) {
    x.device.device_type = type;
    ASSERT_OK(convert(x));
    EXPECT_EQ(device, expected);
  }
  EXPECT_FAILS(ingot_tensor_from_dlpack(&x, &tensor, nullptr), INGOT_INVALID_ARGUMENT,
               "must be on the host, but is on OpenCL");
  x.byte_offset = 4;
  EXPECT_FAILS(convert(x), INGOT_UNSUPPORTED, "starts at byte 4 of an OpenCL buffer");
  x.device.device_type = kDLMetal;
  EXPECT_FAILS(convert(x), INGOT_UNSUPPORTED, "device type 8");
}

TEST_F(FromDLPack, RefusesTheRestAndChangesNothing) {
  auto with = [&](auto DLTensor::* field, auto value) {
    DLTensor changed = x;
    changed.*field = value;
    return convert(changed);
  };
  auto as = [&](DLDataType type) { return with(&DLTensor::dtype, type); };
  EXPECT_FAILS(as({kDLComplex, 64, 1}), INGOT_UNSUPPORTED, "is complex64");
  EXPECT_FAILS(as({kDLUInt, 1, 1}), INGOT_UNSUPPORTED, "is uint1");
  EXPECT_FAILS(as({10, 8, 1}), INGOT_UNSUPPORTED, "type code 10 with 8 bits");
  constexpr ingot_status invalid = INGOT_INVALID_ARGUMENT;
  EXPECT_FAILS(as({kDLFloat, 32, 0}), invalid, "has 0 lanes");
  EXPECT_FAILS(with(&DLTensor::ndim, -1), invalid, "has rank -1");
  EXPECT_FAILS(with(&DLTensor::ndim, INT32_MAX), INGOT_UNSUPPORTED, "has rank 2147483647");
  EXPECT_FAILS(with(&DLTensor::shape, nullptr), invalid, "null shape");
  EXPECT_FAILS(with(&DLTensor::data, nullptr), invalid, "null data");
  EXPECT_FAILS(with(&DLTensor::byte_offset, 2), invalid, "aligned to 4 bytes");
  EXPECT_FAILS(with(&DLTensor::byte_offset, UINT64_MAX - 3), invalid, "beyond all memory");
  EXPECT_FAILS(convert(Foreign({2, -1})), invalid, "impossible shape [2, -1]");
  EXPECT_FAILS(convert(Foreign({INT64_MAX, 2}, {2, 1})), invalid, "impossible shape");
  EXPECT_FAILS(ingot_tensor_from_dlpack(nullptr, &tensor, &device), invalid, "'source' is null");
  EXPECT_EQ(tensor.dtype, 0);
  EXPECT_EQ(device, -1);
  tensor.struct_size = 0;
  EXPECT_FAILS(convert(x), invalid, "INGOT_INIT");
}

TEST_F(FromDLPack, UndoesToDLPackForEveryType) {
  // The codes and widths of DLPack's specification, in the order of ingot_dtype.
  const std::pair<int, int> types[] = {{6, 8},  {0, 8},  {0, 16}, {0, 32}, {0, 64}, {1, 8}, {1, 16},
                                       {1, 32}, {1, 64}, {2, 16}, {4, 16}, {2, 32}, {2, 64}};
  ingot_tensor own{sizeof own, 0, 3, {2, 1, 3}, x.values};
  int64_t strides[INGOT_MAX_RANK];
  DLTensor view;
  for (auto [code, bits] : types) {
    ++own.dtype;
    ASSERT_OK(ingot_tensor_to_dlpack(&own, INGOT_DEVICE_CUDA, 2, strides, &view));
    EXPECT_THAT(view.dtype, testing::FieldsAre(code, bits, 1));
    EXPECT_THAT(view.device, testing::FieldsAre(kDLCUDA, 2));
    EXPECT_THAT(Extents(view.strides, view.strides + view.ndim), ElementsAre(3, 3, 1));
    ASSERT_OK(convert(view));
    EXPECT_EQ(std::memcmp(&tensor, &own, sizeof own), 0);
  }
  EXPECT_FAILS(ingot_tensor_to_dlpack(&own, 3, 0, strides, &view), INGOT_INVALID_ARGUMENT,
               "no device 3");
  ++own.dtype;
  EXPECT_FAILS(ingot_tensor_to_dlpack(&own, INGOT_DEVICE_HOST, 0, strides, &view),
               INGOT_INVALID_ARGUMENT, "unknown type 14");
}

class CallDLPack : public testing::Test {
protected:
  ingot_status predict(const ingot_call_options* options = nullptr) const {
    return ingot_call_dlpack(context.handle(), TOY_PREDICT, inputs, 1, outputs, 1, options);
  }

  Context context{toy_weights()};
  Foreign x{{2, 3}, {3, 1}}, y{{2, 2}};
  const DLTensor *inputs[1] = {&x}, *outputs[1] = {&y};
};

TEST_F(CallDLPack, ReadsAndWritesInPlace) {
  x.byte_offset = 3 * sizeof(float), x.device = {kDLCUDAHost, 1};
  y.byte_offset = sizeof(float);
  ingot_tensor wanted = INGOT_INIT(ingot_tensor);
  ASSERT_OK(ingot_output_shapes_dlpack(context.handle(), TOY_PREDICT, inputs, 1, &wanted, 1));
  EXPECT_THAT(Extents(wanted.shape, wanted.shape + wanted.rank), ElementsAre(2, 2));
  ASSERT_OK(predict());
  // The rows (0, 1, 2) and (0, 0, 3), between two elements that stay.
  EXPECT_THAT(std::vector(y.values, y.values + 6), ElementsAre(1, 18, 37, 19, 38, 2));
  EXPECT_OK(ingot_call_dlpack(context.handle(), TOY_RESET, nullptr, 0, nullptr, 0, nullptr));
}

TEST_F(CallDLPack, NamesTheTensorThatItRefuses) {
  x.steps[0] = 4;
  EXPECT_FAILS(predict(), INGOT_UNSUPPORTED, "predict: input 'x' has strides [4, 1]");
  x.strides = nullptr, y.dtype.bits = 16;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "predict: output 'y' must be f32, but is f16");
  y.dtype = float32, y.data = x.data, y.byte_offset = 5 * sizeof(float);
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "output 'y' overlaps input 'x'");
  outputs[0] = nullptr;
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "output 'y' is null");
}

TEST_F(CallDLPack, NeedsOneDeviceThatSuitsTheModel) {
  const ingot_call_options on_cuda{sizeof on_cuda, INGOT_DEVICE_CUDA};
  EXPECT_FAILS(predict(&on_cuda), INGOT_INVALID_ARGUMENT, "the options name another device");
  y.device = {kDLCUDA, 1};
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT,
               "output 'y' is on CUDA, but input 'x' is on the host");
  x.device = {kDLCUDA, 0};
  EXPECT_FAILS(predict(), INGOT_INVALID_ARGUMENT, "is on device 1, but input 'x' is on device 0");
  y.device = x.device;
  EXPECT_FAILS(predict(), INGOT_UNSUPPORTED,
               "input 'x' is on CUDA, but the model was compiled for");
}

TEST_F(CallDLPack, ChecksCountsBeforeItReads) {
  auto call = [&](int32_t entry, const DLTensor* const* array, int32_t count) {
    return ingot_call_dlpack(context.handle(), entry, array, count, outputs, 1, nullptr);
  };
  EXPECT_FAILS(call(TOY_PREDICT, inputs, 2), INGOT_INVALID_ARGUMENT, "count must be 1, not 2");
  EXPECT_FAILS(call(TOY_PREDICT, nullptr, 1), INGOT_INVALID_ARGUMENT, "an array that is null");
  EXPECT_NE(call(4, inputs, 1), INGOT_OK);

  const std::vector many(INGOT_MAX_DLPACK_TENSORS, toy_artifact.entries[TOY_PREDICT].inputs[0]);
  ingot_abi_entry entry = toy_artifact.entries[TOY_PREDICT];
  entry.inputs = many.data(), entry.input_count = INGOT_MAX_DLPACK_TENSORS;
  ingot_artifact wide = toy_artifact;
  wide.entries = &entry, wide.entry_count = 1;
  const Context other{Weights(Model(&wide))};
  EXPECT_FAILS(ingot_call_dlpack(other.handle(), 0, inputs, 1, outputs, 1, nullptr),
               INGOT_UNSUPPORTED, "more than 1024 inputs and outputs");
}

} // namespace
} // namespace ingot::runtime::test
