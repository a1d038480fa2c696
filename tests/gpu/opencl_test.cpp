// A caller's own OpenCL context, buffers and queue.
#include "tests/support/gpu.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <ingot/gpu.h>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// The tests link no OpenCL either.
#define CL(name)                                                                                   \
  reinterpret_cast<decltype(&(name))>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

TEST(OpenCL, RunsOnTheCallersBuffersAndQueue) {
  SKIP_WITHOUT("opencl");
  Module module("model");
  module.entry("main", [&](Entry& e) { e.output("y", cumsum(e.input("x", f32, {3}), 0)); });
  runtime::Weights own = compile(module, {.target = "opencl"}).load();
  ingot_gpu_info info = INGOT_INIT(ingot_gpu_info);
  ASSERT_EQ(ingot_gpu_describe(own.handle(), &info), INGOT_OK);
  auto* device = static_cast<cl_device_id>(info.device_id);

  cl_context cl = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = CL(clCreateCommandQueue)(cl, device, 0, nullptr);
  std::array<float, 3> values{1, 2, 3};
  auto buffer = [&](size_t bytes) {
    return CL(clCreateBuffer)(cl, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  };
  cl_mem x = buffer(sizeof values), y = buffer(sizeof values), small = buffer(sizeof(float));

  runtime::Context context(runtime::Weights(own.model(), {.device_context = cl})), elsewhere(own);
  auto call = [&](runtime::Context& on, cl_mem to, cl_command_queue stream) {
    ingot_tensor input = Array(f32, {3}).tensor(), output = input;
    input.data = x, output.data = to;
    ingot_call_options options{sizeof options, INGOT_DEVICE_OPENCL, stream};
    on.call(0, {&input, 1}, {&output, 1}, &options);
  };
  CL(clEnqueueWriteBuffer)(queue, x, CL_FALSE, 0, sizeof values, values.data(), 0, nullptr,
                           nullptr);
  call(context, y, queue);
  CL(clEnqueueReadBuffer)(queue, y, CL_TRUE, 0, sizeof values, values.data(), 0, nullptr, nullptr);
  EXPECT_THAT(values, ElementsAre(1, 3, 6));

  EXPECT_THAT([&] { call(context, small, queue); },
              ThrowsMessage<Error>(HasSubstr("output 'y' is a buffer that is too small")));
  EXPECT_THAT([&] { call(context, x, queue); }, ThrowsMessage<Error>(HasSubstr("overlaps")));
  EXPECT_THAT([&] { call(elsewhere, y, nullptr); },
              ThrowsMessage<Error>(HasSubstr("input 'x' is not a buffer of the weights' context")));
  EXPECT_THAT([&] { call(elsewhere, y, queue); },
              ThrowsMessage<Error>(HasSubstr("queue of the weights' context")));
  for (cl_mem memory : {x, y, small})
    CL(clReleaseMemObject)(memory);
  CL(clReleaseCommandQueue)(queue);
  CL(clReleaseContext)(cl);
}

} // namespace
} // namespace ingot::testing
