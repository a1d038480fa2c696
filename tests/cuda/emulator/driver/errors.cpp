// Reporting and naming errors.
#include "tests/cuda/emulator/driver/state.h"

#include <cstdio>

namespace ingot::emulator {
namespace {

struct Description {
  CUresult code;
  const char *name, *text;
};

#define DESCRIBE(code, text) {code, #code, text}
constexpr Description descriptions[] = {
    DESCRIBE(CUDA_SUCCESS, "no error"),
    DESCRIBE(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    DESCRIBE(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    DESCRIBE(CUDA_ERROR_NOT_INITIALIZED, "initialization error"),
    DESCRIBE(CUDA_ERROR_NO_DEVICE, "no CUDA-capable device is detected"),
    DESCRIBE(CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"),
    DESCRIBE(CUDA_ERROR_INVALID_CONTEXT, "invalid device context"),
    DESCRIBE(CUDA_ERROR_INVALID_PTX, "a PTX JIT compilation failed"),
    DESCRIBE(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "the PTX version is not supported"),
    DESCRIBE(CUDA_ERROR_INVALID_HANDLE, "invalid resource handle"),
    DESCRIBE(CUDA_ERROR_ILLEGAL_STATE, "the operation cannot be performed in the present state"),
    DESCRIBE(CUDA_ERROR_NOT_FOUND, "named symbol not found"),
    DESCRIBE(CUDA_ERROR_ILLEGAL_ADDRESS, "an illegal memory access was encountered"),
    DESCRIBE(CUDA_ERROR_CONTEXT_IS_DESTROYED, "context is destroyed"),
    DESCRIBE(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address"),
    DESCRIBE(CUDA_ERROR_INVALID_PC, "invalid program counter"),
    DESCRIBE(CUDA_ERROR_LAUNCH_FAILED, "unspecified launch failure"),
    DESCRIBE(CUDA_ERROR_NOT_SUPPORTED, "operation not supported"),
    DESCRIBE(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "operation not permitted during capture"),
    DESCRIBE(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, "an earlier error invalidated the capture"),
    DESCRIBE(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, "the default stream would depend on a capture"),
    DESCRIBE(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, "the capture began in another thread"),
};
#undef DESCRIBE

CUresult describe(CUresult code, const char* Description::* field, const char** result) {
  if (!result)
    return CUDA_ERROR_INVALID_VALUE;
  const auto* found = std::ranges::find(descriptions, code, &Description::code);
  *result = found == std::end(descriptions) ? nullptr : found->*field;
  return *result ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

} // namespace

CUresult report(const Error& error) {
  if (!error.message.empty())
    std::fprintf(stderr, "CUDA emulator: %s\n", error.message.c_str());
  return error.code;
}

CUresult entry(const std::function<void()>& body) try {
  std::scoped_lock lock(driver().lock);
  require(driver().is_initialized, CUDA_ERROR_NOT_INITIALIZED);
  body();
  return CUDA_SUCCESS;
} catch (const Error& error) {
  return report(error);
} catch (const std::bad_alloc&) {
  return CUDA_ERROR_OUT_OF_MEMORY;
}

} // namespace ingot::emulator

using namespace ingot::emulator;

CUresult cuGetErrorName(CUresult code, const char** name) {
  return describe(code, &Description::name, name);
}

CUresult cuGetErrorString(CUresult code, const char** text) {
  return describe(code, &Description::text, text);
}
