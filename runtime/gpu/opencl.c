/* The driver for OpenCL 1.2 and later. */
#include "runtime/gpu/driver.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(X)                                                                               \
  X(clBuildProgram)                                                                                \
  X(clCreateBuffer)                                                                                \
  X(clCreateCommandQueue)                                                                          \
  X(clCreateContext)                                                                               \
  X(clCreateKernel)                                                                                \
  X(clCreateProgramWithSource)                                                                     \
  X(clEnqueueFillBuffer)                                                                           \
  X(clEnqueueMigrateMemObjects)                                                                    \
  X(clEnqueueNDRangeKernel)                                                                        \
  X(clEnqueueReadBuffer)                                                                           \
  X(clEnqueueWriteBuffer)                                                                          \
  X(clFinish)                                                                                      \
  X(clGetCommandQueueInfo)                                                                         \
  X(clGetContextInfo)                                                                              \
  X(clGetDeviceIDs)                                                                                \
  X(clGetDeviceInfo)                                                                               \
  X(clGetMemObjectInfo)                                                                            \
  X(clGetPlatformIDs)                                                                              \
  X(clGetProgramBuildInfo)                                                                         \
  X(clReleaseCommandQueue)                                                                         \
  X(clReleaseContext)                                                                              \
  X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clRetainContext) X(clSetKernelArg)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define DECLARE(name) __typeof__(name)* name;
static struct {
  FUNCTIONS(DECLARE)
} cl;

static bool is_loaded;
static char load_problem[256];

static void load(void) {
#define IMPORT(name) {#name, (void*)&cl.name},
  const ingot_import imports[] = {FUNCTIONS(IMPORT)};
  const char* const files[] = {"libOpenCL.so.1", NULL};
  is_loaded = ingot_import_library(files, imports, sizeof imports / sizeof *imports, load_problem);
}

static bool means_no_memory(cl_int error) {
  return error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_HOST_MEMORY;
}

static ingot_status outcome(cl_int error, const char* action) {
  if (error == CL_SUCCESS)
    return INGOT_OK;
  if (means_no_memory(error))
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "OpenCL has no memory left to %s", action);
  return INGOT_FAIL(INGOT_DEVICE_ERROR, "OpenCL failed to %s, with error %d", action, error);
}

/* ---- Devices ---- */

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

/* GPUs first. */
static cl_uint list_devices(cl_device_id devices[MAX_DEVICES]) {
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint platform_count = 0;
  if (cl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
    return 0;
  const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
                                  CL_DEVICE_TYPE_CPU};
  cl_uint count = 0;
  for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS && count < MAX_DEVICES; p++) {
      cl_uint found = 0;
      const cl_uint room = MAX_DEVICES - count;
      if (cl.clGetDeviceIDs(platforms[p], types[t], room, devices + count, &found) == CL_SUCCESS)
        count += found < room ? found : room;
    }
  }
  return count;
}

static ingot_status find_device(ingot_device* device, const ingot_weights_options* options) {
  /* Some implementations cannot be started by two threads at once. */
  static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
  cl_device_id devices[MAX_DEVICES];
  size_t count = 0;
  if (options->device_context) {
    if (cl.clGetContextInfo(options->device_context, CL_CONTEXT_DEVICES, sizeof devices,
                            (void*)devices, &count) != CL_SUCCESS)
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the device_context is not a cl_context");
    count /= sizeof(cl_device_id);
  } else {
    pthread_mutex_lock(&listing);
    count = list_devices(devices);
    pthread_mutex_unlock(&listing);
  }
  if (count == 0)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' needs an OpenCL device, and no installed driver has one",
                      device->artifact->name);
  if (options->device_index < 0 || (size_t)options->device_index >= count)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "there is no OpenCL device %" PRId64 "; the count is %zu",
                      options->device_index, count);
  device->id = devices[options->device_index];
  (void)cl.clGetDeviceInfo(device->id, CL_DEVICE_NAME, sizeof device->name - 1, device->name, NULL);
  return INGOT_OK;
}

static ingot_status report_build(ingot_device* device, cl_program program) {
  size_t length = 0;
  (void)cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
  char* log = ingot_host_array((int64_t)length, 1);
  if (log)
    (void)cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
  cl_device_fp_config doubles = 0;
  (void)cl.clGetDeviceInfo(device->id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
  ingot_internal_set_error("%s%s cannot build the kernels of model '%s': %s", device->name,
                           doubles ? "" : ", which has no f64,", device->artifact->name,
                           log ? log : "");
  free(log);
  return INGOT_UNSUPPORTED;
}

static ingot_status build_programs(ingot_device* device) {
  const ingot_abi_gpu* gpu = device->artifact->gpu;
  cl_program* programs = (cl_program*)ingot_host_array(gpu->program_count, sizeof(cl_program));
  device->native = (void*)programs;
  if (!programs)
    return INGOT_FAIL_HOST_MEMORY();
  cl_device_id id = device->id;
  cl_device_fp_config floats = 0;
  (void)cl.clGetDeviceInfo(id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
  const char* flags = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                          ? "-w -cl-fp32-correctly-rounded-divide-sqrt"
                          : "-w";
  for (int32_t i = 0; i < gpu->program_count; i++) {
    const char* source = gpu->programs[i];
    cl_int error = CL_SUCCESS;
    programs[i] = cl.clCreateProgramWithSource(device->context, 1, &source, NULL, &error);
    INGOT_TRY(outcome(error, "create a program"));
    error = cl.clBuildProgram(programs[i], 1, &id, flags, NULL, NULL);
    if (error == CL_BUILD_PROGRAM_FAILURE)
      return report_build(device, programs[i]);
    INGOT_TRY(outcome(error, "build a program"));
  }
  return INGOT_OK;
}

static ingot_status create_queue(ingot_device* device, void** queue) {
  cl_int error = CL_SUCCESS;
  *queue = cl.clCreateCommandQueue(device->context, device->id, 0, &error);
  return outcome(error, "create a queue");
}

static ingot_status open_device(ingot_device* device, const ingot_weights_options* options) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  if (!is_loaded)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "model '%s' needs OpenCL, which is not installed: %s",
                      device->artifact->name, load_problem);
  INGOT_TRY(find_device(device, options));
  cl_device_id id = device->id;
  cl_int error = CL_SUCCESS;
  if (!options->device_context)
    device->context = cl.clCreateContext(NULL, 1, &id, NULL, NULL, &error);
  else if ((error = cl.clRetainContext(options->device_context)) == CL_SUCCESS)
    device->context = options->device_context;
  INGOT_TRY(outcome(error, "create a context"));
  INGOT_TRY(create_queue(device, &device->queue));
  return build_programs(device);
}

static void close_device(ingot_device* device) {
  cl_program* programs = (cl_program*)device->native;
  for (int32_t i = 0; programs && i < device->artifact->gpu->program_count && programs[i]; i++)
    cl.clReleaseProgram(programs[i]);
  free((void*)programs);
  if (device->queue)
    cl.clReleaseCommandQueue(device->queue);
  if (device->context)
    cl.clReleaseContext(device->context);
}

static ingot_status enter(ingot_device* device) { return INGOT_OK; }
static void leave(ingot_device* device) {}

/* ---- Sessions. A cl_kernel holds its arguments, so threads cannot share one. ---- */

static ingot_status start(ingot_session* session) {
  ingot_device* device = session->device;
  const ingot_abi_gpu* gpu = device->artifact->gpu;
  INGOT_TRY(create_queue(device, &session->own_queue));
  cl_kernel* kernels = (cl_kernel*)ingot_host_array(gpu->kernel_count, sizeof(cl_kernel));
  session->native = (void*)kernels;
  if (!kernels)
    return INGOT_FAIL_HOST_MEMORY();
  for (int32_t i = 0; i < gpu->kernel_count; i++) {
    const ingot_abi_kernel* kernel = &gpu->kernels[i];
    cl_int error = CL_SUCCESS;
    kernels[i] =
        cl.clCreateKernel(((cl_program*)device->native)[kernel->program], kernel->name, &error);
    INGOT_TRY(outcome(error, "create a kernel"));
  }
  return INGOT_OK;
}

static void stop(ingot_session* session) {
  cl_kernel* kernels = (cl_kernel*)session->native;
  for (int32_t i = 0; kernels && kernels[i]; i++)
    cl.clReleaseKernel(kernels[i]);
  free((void*)kernels);
  if (session->own_queue)
    cl.clReleaseCommandQueue(session->own_queue);
}

static ingot_status choose_queue(ingot_session* session, const ingot_call_options* options) {
  session->queue = options->stream ? options->stream : session->own_queue;
  if (!options->stream)
    return INGOT_OK;
  cl_context context = NULL;
  cl_device_id id = NULL;
  cl_command_queue_properties properties = 0;
  cl_command_queue queue = options->stream;
  (void)cl.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void*)&context,
                                 NULL);
  (void)cl.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void*)&id, NULL);
  (void)cl.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  if (context != session->device->context || id != session->device->id ||
      (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "the stream must be an in-order queue of the weights' context and device");
  return INGOT_OK;
}

/* ---- Memory ---- */

static const char* refuse_tensor(ingot_device* device, void* data, size_t bytes) {
  cl_context context = NULL;
  size_t size = 0;
  (void)cl.clGetMemObjectInfo(data, CL_MEM_CONTEXT, sizeof(cl_context), (void*)&context, NULL);
  (void)cl.clGetMemObjectInfo(data, CL_MEM_SIZE, sizeof size, &size, NULL);
  if (context != device->context)
    return "is not a buffer of the weights' context";
  return size < bytes ? "is a buffer that is too small for its shape" : NULL;
}

static ingot_status allocate(ingot_device* device, uint64_t bytes, const char* what,
                             void** memory) {
  cl_int error = CL_SUCCESS;
  cl_mem buffer = cl.clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
  *memory = buffer;
  /* A driver may put off finding the memory until it is first used. */
  if (error == CL_SUCCESS)
    error = cl.clEnqueueMigrateMemObjects(device->queue, 1, &buffer,
                                          CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, NULL, NULL);
  if (error == CL_SUCCESS)
    error = cl.clFinish(device->queue);
  if (means_no_memory(error) || error == CL_INVALID_BUFFER_SIZE || error == CL_OUT_OF_RESOURCES)
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY,
                      "model '%s': cannot allocate %" PRIu64 " bytes on %s for the %s",
                      device->artifact->name, bytes, device->name, what);
  return outcome(error, "allocate memory");
}

static void release(void* memory) { cl.clReleaseMemObject(memory); }

static ingot_status upload(void* queue, ingot_address to, const void* from, uint64_t bytes) {
  return outcome(
      cl.clEnqueueWriteBuffer(queue, to.memory, CL_FALSE, to.offset, bytes, from, 0, NULL, NULL),
      "copy to the device");
}

static ingot_status download(void* queue, void* to, ingot_address from, uint64_t bytes) {
  return outcome(
      cl.clEnqueueReadBuffer(queue, from.memory, CL_FALSE, from.offset, bytes, to, 0, NULL, NULL),
      "copy from the device");
}

static ingot_status clear(void* queue, void* memory, uint64_t bytes) {
  const uint8_t zero = 0;
  return outcome(cl.clEnqueueFillBuffer(queue, memory, &zero, sizeof zero, 0, bytes, 0, NULL, NULL),
                 "clear memory");
}

/* ---- Running ---- */

static ingot_status wait_for(void* queue) { return outcome(cl.clFinish(queue), "finish its work"); }

static ingot_status launch(ingot_session* session, const ingot_launch* launch) {
  const ingot_abi_kernel* declared = &session->device->artifact->gpu->kernels[launch->kernel];
  cl_kernel kernel = ((cl_kernel*)session->native)[launch->kernel];
  cl_uint position = 0;
  cl_int error = CL_SUCCESS;
  for (int32_t i = 0; i < launch->buffer_count && error == CL_SUCCESS; i++)
    error = cl.clSetKernelArg(kernel, position++, sizeof(cl_mem),
                              (const void*)&launch->buffers[i].memory);
  for (int32_t i = 0; i < launch->buffer_count && error == CL_SUCCESS; i++)
    error = cl.clSetKernelArg(kernel, position++, sizeof(cl_long), &launch->buffers[i].offset);
  for (int32_t i = 0; i < launch->scalar_count && error == CL_SUCCESS; i++)
    error = cl.clSetKernelArg(kernel, position++, sizeof(cl_long), &launch->scalars[i]);
  /* Halide's kernels end in an argument for shared memory, which may not be empty. */
  const size_t shared = declared->shared_bytes != 0 ? (size_t)declared->shared_bytes : 1;
  if (error == CL_SUCCESS)
    error = cl.clSetKernelArg(kernel, position, shared, NULL);

  size_t local[3];
  size_t global[3];
  for (int axis = 0; axis < 3; axis++) {
    local[axis] = (size_t)declared->threads[axis];
    global[axis] = local[axis] * (size_t)launch->blocks[axis];
  }
  if (error == CL_SUCCESS)
    error =
        cl.clEnqueueNDRangeKernel(session->queue, kernel, 3, NULL, global, local, 0, NULL, NULL);
  const ingot_status status = outcome(error, "launch a kernel");
  if (status != INGOT_OK)
    ingot_internal_append_error(" (%s, with %zu threads and %zu bytes of local memory)",
                                declared->name, local[0] * local[1] * local[2], shared);
  return status;
}

const ingot_driver ingot_opencl_driver = {.open = open_device,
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
                                          .refuse_tensor = refuse_tensor};
