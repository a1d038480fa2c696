// Devices and their primary contexts.
#include "tests/cuda/emulator/driver/state.h"

#include <cstdio>

namespace ingot::emulator {
namespace {

// Plain data, because a static object's destructor may call in after the thread's own have run.
thread_local std::array<CUcontext, 64> context_stack;
thread_local std::size_t stack_depth = 0;

void require_device(CUdevice device) {
  require(device >= 0 && device < driver().control.device_count, CUDA_ERROR_INVALID_DEVICE);
}

int attribute_value(CUdevice_attribute attribute) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return driver().control.compute_major;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
    return driver().control.compute_minor;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
    return 132;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
    return 32;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    return max_threads;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
    return max_shared_bytes;
  default:
    throw Error{CUDA_ERROR_INVALID_VALUE, "unknown device attribute " + std::to_string(attribute)};
  }
}

} // namespace

Driver& driver() {
  // Never destroyed, since callers clean up in the destructors of their own static objects.
  static auto* instance = new Driver;
  return *instance;
}

CUctx_st& current_context() {
  require(stack_depth > 0, CUDA_ERROR_INVALID_CONTEXT);
  CUctx_st& context = *context_stack[stack_depth - 1];
  require(context.references > 0, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  return context;
}

CUctx_st& healthy_context() {
  CUctx_st& context = current_context();
  require(context.fault == CUDA_SUCCESS, context.fault);
  return context;
}

} // namespace ingot::emulator

using namespace ingot::emulator;

ingot_emulator* ingot_emulator_state() { return &driver().control; }

CUresult cuInit(unsigned flags) {
  if (flags != 0)
    return CUDA_ERROR_INVALID_VALUE;
  std::scoped_lock lock(driver().lock);
  if (driver().control.device_count == 0)
    return CUDA_ERROR_NO_DEVICE;
  driver().is_initialized = true;
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) {
  if (!version)
    return CUDA_ERROR_INVALID_VALUE;
  *version = driver().control.driver_version;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count) {
  return entry([&] { output(count) = driver().control.device_count; });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return entry([&] {
    require_device(ordinal);
    output(device) = ordinal;
  });
}

CUresult cuDeviceGetName(char* name, int size, CUdevice device) {
  return entry([&] {
    require_device(device);
    require(name && size > 0);
    std::snprintf(name, size, "Emulated GPU %d", device);
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return entry([&] {
    require_device(device);
    output(value) = attribute_value(attribute);
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* handle, CUdevice device) {
  return entry([&] {
    require_device(device);
    CUctx_st& context = driver().contexts[device];
    output(handle) = &context;
    context.device = device;
    ++context.references;
  });
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  return entry([&] {
    require_device(device);
    CUctx_st& context = driver().contexts[device];
    require(context.references > 0, CUDA_ERROR_INVALID_CONTEXT);
    if (--context.references > 0)
      return;
    context = {};
    driver().memory.free_all(device);
    std::erase_if(driver().pinned, [&](const auto& item) { return item.second.device == device; });
  });
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  return entry([&] {
    require(context != nullptr);
    auto is_it = [&](const auto& item) { return &item.second == context; };
    require(std::ranges::any_of(driver().contexts, is_it), CUDA_ERROR_INVALID_CONTEXT);
    if (stack_depth == context_stack.size())
      throw Error{CUDA_ERROR_OUT_OF_MEMORY, "contexts are pushed and never popped"};
    context_stack[stack_depth++] = context;
  });
}

CUresult cuCtxPopCurrent_v2(CUcontext* context) {
  return entry([&] {
    require(stack_depth > 0, CUDA_ERROR_INVALID_CONTEXT);
    --stack_depth;
    if (context)
      *context = context_stack[stack_depth];
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return entry([&] { output(context) = stack_depth ? context_stack[stack_depth - 1] : nullptr; });
}
