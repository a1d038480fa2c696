// DLPack tensors that lie on a device.
#include "tests/support/gpu.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <ingot/dlpack.h>
#include <ingot/gpu.h>

extern "C" {
#include "runtime/gpu/cuda/cuda.h"
}

namespace ingot::testing {
namespace {

template <typename Function>
Function* find(const char* driver, const char* name) {
  return reinterpret_cast<Function*>(dlsym(dlopen(driver, RTLD_NOW), name));
}

class DLPackOn : public ::testing::Test {
protected:
  void load(const std::string& target) {
    Module module("model");
    module.entry("main", [&](Entry& e) { e.output("y", cumsum(e.input("x", f32, {3}), 0)); });
    runtime::Weights weights = compile(module, {.target = target}).load();
    runtime::check(ingot_gpu_describe(weights.handle(), &info));
    context.emplace(weights);
  }

  ingot_status call(DLDeviceType type, void* from, void* to, uint64_t offset_of_output) {
    int64_t extent = 3;
    const DLTensor x{from, {type, 0}, 1, {kDLFloat, 32, 1}, &extent, nullptr, 0};
    DLTensor y = x;
    y.data = to, y.byte_offset = offset_of_output;
    const DLTensor *input = &x, *output = &y;
    return ingot_call_dlpack(context->handle(), 0, &input, 1, &output, 1, nullptr);
  }

  std::optional<runtime::Context> context;
  ingot_gpu_info info = INGOT_INIT(ingot_gpu_info);
  std::array<float, 6> values{1, 2, 3};
};

TEST_F(DLPackOn, OpenCL) {
  SKIP_WITHOUT("opencl");
  load("opencl");
#define CL(name) find<decltype(name)>("libOpenCL.so.1", #name)
  auto* own = static_cast<cl_context>(info.context);
  cl_mem buffers[2];
  for (cl_mem& buffer : buffers)
    buffer = CL(clCreateBuffer)(own, CL_MEM_COPY_HOST_PTR, sizeof values, values.data(), nullptr);
  EXPECT_EQ(call(kDLCUDA, buffers[0], buffers[1], 0), INGOT_UNSUPPORTED);
  ASSERT_EQ(call(kDLOpenCL, buffers[0], buffers[1], 0), INGOT_OK) << ingot_error_message();
  cl_command_queue queue =
      CL(clCreateCommandQueue)(own, static_cast<cl_device_id>(info.device_id), 0, nullptr);
  CL(clEnqueueReadBuffer)(queue, buffers[1], CL_TRUE, 0, sizeof values, values.data(), 0, nullptr,
                          nullptr);
  EXPECT_THAT(values, ::testing::ElementsAre(1, 3, 6, 0, 0, 0));
  CL(clReleaseCommandQueue)(queue);
  for (cl_mem buffer : buffers)
    CL(clReleaseMemObject)(buffer);
}

TEST_F(DLPackOn, Cuda) {
  SKIP_WITHOUT("cuda");
  load("cuda");
#define CU(name) find<std::remove_pointer_t<decltype(ingot_cuda.name)>>("libcuda.so.1", #name)
  auto* own = static_cast<CUcontext>(info.context);
  CUdeviceptr memory = 0;
  CU(cuCtxPushCurrent_v2)(own);
  CU(cuMemAlloc_v2)(&memory, sizeof values);
  CU(cuMemcpyHtoDAsync_v2)(memory, values.data(), sizeof values, nullptr);
  auto* data = std::bit_cast<void*>(memory);
  ASSERT_EQ(call(kDLCUDA, data, data, 3 * sizeof(float)), INGOT_OK) << ingot_error_message();
  CU(cuMemcpyDtoHAsync_v2)(values.data(), memory, sizeof values, nullptr);
  EXPECT_THAT(values, ::testing::ElementsAre(1, 2, 3, 1, 3, 6));
  CU(cuMemFree_v2)(memory);
  CU(cuCtxPopCurrent_v2)(&own);
}

} // namespace
} // namespace ingot::testing
