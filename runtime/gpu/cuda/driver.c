/* The driver for CUDA. It works in the device's primary context, which the CUDA runtime uses too.
 */
#include "runtime/gpu/cuda/cuda.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* The compute capability that the PTX is written for. */
enum { LEAST_MAJOR = 8 };
enum { MAX_GRID_X = INT32_MAX, MAX_GRID_Y_AND_Z = UINT16_MAX };

typedef struct cuda_device {
  CUdevice device;
  CUmodule* modules;
  CUfunction* functions;
} cuda_device;

ingot_cuda_api ingot_cuda;
static bool is_loaded;
static char load_problem[256];

static void load(void) {
#define IMPORT(name, parameters) {#name, (void*)&ingot_cuda.name},
  const ingot_import imports[] = {INGOT_CUDA_FUNCTIONS(IMPORT)};
  const char* const files[] = {"libcuda.so.1", NULL};
  is_loaded = ingot_import_library(files, imports, sizeof imports / sizeof *imports, load_problem);
}

static const char* describe(CUresult result) {
  const char* text = NULL;
  return ingot_cuda.cuGetErrorString(result, &text) == CUDA_SUCCESS ? text : "unknown error";
}

ingot_status ingot_cuda_outcome(CUresult result, const char* action) {
  if (result == CUDA_SUCCESS)
    return INGOT_OK;
  return INGOT_FAIL(result == CUDA_ERROR_OUT_OF_MEMORY ? INGOT_OUT_OF_MEMORY : INGOT_DEVICE_ERROR,
                    "CUDA failed to %s: %s (%u)", action, describe(result), result);
}

#define TRY_CUDA(call, action) INGOT_TRY(ingot_cuda_outcome(ingot_cuda.call, action))

/* ---- Devices ---- */

static ingot_status find_device(ingot_device* device, int64_t index, CUdevice* found) {
  const char* model = device->artifact->name;
  int count = 0;
  CUresult result = ingot_cuda.cuInit(0);
  if (result == CUDA_SUCCESS)
    result = ingot_cuda.cuDeviceGetCount(&count);
  if (result != CUDA_SUCCESS)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "model '%s' needs a CUDA device: %s", model,
                      describe(result));
  if (index < 0 || index >= count)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "there is no CUDA device %" PRId64 "; the count is %d",
                      index, count);
  int major = 0;
  int minor = 0;
  TRY_CUDA(cuDeviceGet(found, (int)index), "find the device");
  TRY_CUDA(cuDeviceGetName(device->name, sizeof device->name - 1, *found), "name the device");
  TRY_CUDA(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, *found),
           "describe the device");
  TRY_CUDA(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, *found),
           "describe the device");
  if (major < LEAST_MAJOR)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' needs compute capability %d.0, and %s has %d.%d", model,
                      LEAST_MAJOR, device->name, major, minor);
  return INGOT_OK;
}

static ingot_status load_module(const char* ptx, CUmodule* module) {
  char log[1024] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log, (void*)sizeof log}; /* NOLINT(performance-no-int-to-ptr) */
  const ingot_status status = ingot_cuda_outcome(
      ingot_cuda.cuModuleLoadDataEx(module, ptx, 2, options, values), "load the kernels");
  if (status != INGOT_OK)
    ingot_internal_append_error(" %.*s", (int)sizeof log, log);
  return status;
}

static ingot_status create_stream(void** queue) {
  CUstream stream = NULL;
  TRY_CUDA(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "create a stream");
  *queue = stream;
  return INGOT_OK;
}

static ingot_status load_kernels(ingot_device* device) {
  const ingot_abi_gpu* gpu = device->artifact->gpu;
  cuda_device* own = device->native;
  own->modules = (CUmodule*)ingot_host_array(gpu->program_count, sizeof(CUmodule));
  own->functions = (CUfunction*)ingot_host_array(gpu->kernel_count, sizeof(CUfunction));
  if (!own->modules || !own->functions)
    return INGOT_FAIL_HOST_MEMORY();
  for (int32_t i = 0; i < gpu->program_count; i++)
    INGOT_TRY(load_module(gpu->programs[i], &own->modules[i]));
  for (int32_t i = 0; i < gpu->kernel_count; i++)
    TRY_CUDA(cuModuleGetFunction(&own->functions[i], own->modules[gpu->kernels[i].program],
                                 gpu->kernels[i].name),
             "find a kernel");
  return create_stream(&device->queue);
}

static ingot_status enter(ingot_device* device) {
  return ingot_cuda_outcome(ingot_cuda.cuCtxPushCurrent_v2(device->context), "enter its context");
}

static void leave(ingot_device* device) {
  CUcontext context = NULL;
  (void)ingot_cuda.cuCtxPopCurrent_v2(&context);
}

static ingot_status open_device(ingot_device* device, const ingot_weights_options* options) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  if (!is_loaded)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' needs NVIDIA's driver, which is not installed: %s",
                      device->artifact->name, load_problem);
  if (options->device_context)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "the device_context must be null for CUDA, which uses the primary context");
  cuda_device* own = device->native = calloc(1, sizeof *own);
  if (!own)
    return INGOT_FAIL_HOST_MEMORY();
  INGOT_TRY(find_device(device, options->device_index, &own->device));
  CUcontext context = NULL;
  TRY_CUDA(cuDevicePrimaryCtxRetain(&context, own->device), "create a context");
  device->context = context;
  INGOT_TRY(enter(device));
  const ingot_status status = load_kernels(device);
  leave(device);
  return status;
}

static void close_device(ingot_device* device) {
  cuda_device* own = device->native;
  if (!own)
    return;
  if (device->context && enter(device) == INGOT_OK) {
    if (device->queue)
      ingot_cuda.cuStreamDestroy_v2(device->queue);
    for (int32_t i = 0; own->modules && own->modules[i]; i++)
      ingot_cuda.cuModuleUnload(own->modules[i]);
    leave(device);
  }
  if (device->context)
    ingot_cuda.cuDevicePrimaryCtxRelease_v2(own->device);
  free((void*)own->modules);
  free((void*)own->functions);
  free(own);
}

/* ---- Sessions ---- */

static ingot_status start(ingot_session* session) {
  const ingot_device* device = session->device;
  ingot_cuda_session* own = session->native = calloc(1, sizeof *own);
  if (!own)
    return INGOT_FAIL_HOST_MEMORY();
  own->arguments =
      (void**)ingot_host_array(device->most_places + device->most_step_values, sizeof(void*));
  own->pointers = ingot_host_array(device->most_places, sizeof(CUdeviceptr));
  if (!own->arguments || !own->pointers)
    return INGOT_FAIL_HOST_MEMORY();
  INGOT_TRY(create_stream(&session->own_queue));
  INGOT_TRY(ingot_cuda_start_graphs(session));
  return device->has_products ? ingot_cuda_start_blas(session) : INGOT_OK;
}

static void stop(ingot_session* session) {
  ingot_cuda_session* own = session->native;
  if (!own)
    return;
  ingot_cuda_stop_graphs(session);
  ingot_cuda_stop_blas(session);
  if (session->own_queue)
    ingot_cuda.cuStreamDestroy_v2(session->own_queue);
  free((void*)own->arguments);
  free(own->pointers);
  free(own);
}

static ingot_status choose_queue(ingot_session* session, const ingot_call_options* options) {
  /* Whatever filled the caller's tensors is in the stream that the caller names, null or not. */
  const bool is_given = options->stream || options->device != INGOT_DEVICE_HOST;
  session->queue = is_given ? options->stream : session->own_queue;
  return INGOT_OK;
}

/* ---- Memory ---- */

/* A kernel that touched such a tensor would end the context, for the whole process. */
static const char* refuse_tensor(ingot_device* device, void* data, size_t bytes) {
  unsigned type = 0;
  const CUdeviceptr first = (uintptr_t)data;
  if (ingot_cuda.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, first) !=
      CUDA_SUCCESS)
    return "is not memory that CUDA knows";
  if (ingot_cuda.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                       first + bytes - 1) != CUDA_SUCCESS)
    return "is memory that is too small for its shape";
  return NULL;
}

static ingot_status allocate(ingot_device* device, uint64_t bytes, const char* what,
                             void** memory) {
  CUdeviceptr pointer = 0;
  const CUresult result = ingot_cuda.cuMemAlloc_v2(&pointer, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY)
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY,
                      "model '%s': cannot allocate %" PRIu64 " bytes on %s for the %s",
                      device->artifact->name, bytes, device->name, what);
  INGOT_TRY(ingot_cuda_outcome(result, "allocate memory"));
  *memory = (void*)(uintptr_t)pointer; /* NOLINT(performance-no-int-to-ptr) */
  return INGOT_OK;
}

static void release(void* memory) { ingot_cuda.cuMemFree_v2((uintptr_t)memory); }

static ingot_status upload(void* queue, ingot_address to, const void* from, uint64_t bytes) {
  return ingot_cuda_outcome(
      ingot_cuda.cuMemcpyHtoDAsync_v2(ingot_cuda_pointer(to), from, bytes, queue),
      "copy to the device");
}

static ingot_status download(void* queue, void* to, ingot_address from, uint64_t bytes) {
  return ingot_cuda_outcome(
      ingot_cuda.cuMemcpyDtoHAsync_v2(to, ingot_cuda_pointer(from), bytes, queue),
      "copy from the device");
}

static ingot_status clear(void* queue, void* memory, uint64_t bytes) {
  return ingot_cuda_outcome(ingot_cuda.cuMemsetD8Async((uintptr_t)memory, 0, bytes, queue),
                            "clear memory");
}

/* ---- Running ---- */

static ingot_status wait_for(void* queue) {
  return ingot_cuda_outcome(ingot_cuda.cuStreamSynchronize(queue), "finish its work");
}

static ingot_status launch(ingot_session* session, const ingot_launch* launch) {
  const ingot_abi_kernel* kernel = &session->device->artifact->gpu->kernels[launch->kernel];
  const int64_t* blocks = launch->blocks;
  if (blocks[0] > MAX_GRID_X || blocks[1] > MAX_GRID_Y_AND_Z || blocks[2] > MAX_GRID_Y_AND_Z)
    return INGOT_FAIL(INGOT_OUT_OF_RANGE,
                      "the kernel %s would need the grid %s, beyond CUDA's limits", kernel->name,
                      ingot_internal_shape_text(3, blocks).text);
  ingot_cuda_session* own = session->native;
  for (int32_t i = 0; i < launch->buffer_count; i++) {
    own->pointers[i] = ingot_cuda_pointer(launch->buffers[i]);
    own->arguments[i] = &own->pointers[i];
  }
  for (int32_t i = 0; i < launch->scalar_count; i++)
    own->arguments[launch->buffer_count + i] = (void*)&launch->scalars[i];
  const cuda_device* device = session->device->native;
  const ingot_status status = ingot_cuda_outcome(
      ingot_cuda.cuLaunchKernel(device->functions[launch->kernel], blocks[0], blocks[1], blocks[2],
                                kernel->threads[0], kernel->threads[1], kernel->threads[2],
                                kernel->shared_bytes, session->queue, own->arguments, NULL),
      "launch a kernel");
  if (status != INGOT_OK)
    ingot_internal_append_error(", in %s", kernel->name);
  return status;
}

const ingot_driver ingot_cuda_driver = {.open = open_device,
                                        .close = close_device,
                                        .enter = enter,
                                        .leave = leave,
                                        .start = start,
                                        .stop = stop,
                                        .allocate = allocate,
                                        .release = release,
                                        .upload = upload,
                                        .download = download,
                                        .clear = clear,
                                        .wait = wait_for,
                                        .launch = launch,
                                        .choose_queue = choose_queue,
                                        .refuse_tensor = refuse_tensor,
                                        .multiply = ingot_cuda_multiply,
                                        .replay = ingot_cuda_replay};
