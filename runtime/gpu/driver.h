/* What CUDA and OpenCL have in common, and the state that the rest of the library keeps. */
#ifndef INGOT_RUNTIME_GPU_DRIVER_H
#define INGOT_RUNTIME_GPU_DRIVER_H

#include "runtime/core/abi_gpu.h"
#include "runtime/core/accelerator.h"
#include "runtime/core/internal.h"

#include <ingot/gpu.h>

typedef struct ingot_address {
  void* memory; /* a device pointer or a cl_mem */
  uint64_t offset;
} ingot_address;

typedef struct ingot_launch {
  int32_t kernel;
  const int64_t* blocks; /* three, none of which is 0 */
  const ingot_address* buffers;
  int32_t buffer_count;
  const int64_t* scalars;
  int32_t scalar_count;
} ingot_launch;

typedef struct ingot_driver ingot_driver;

struct ingot_device {
  const ingot_driver* driver;
  const ingot_artifact* artifact;
  void* native; /* the driver's */
  char name[256];
  void *context, *id; /* as in ingot_gpu_info */
  void* queue;        /* for the variables' transfers */
  void* constants;
  void** variables;
  /* The most that any of the artifact's steps or entry points has. */
  int32_t most_places, most_step_values, most_values, most_tensors;
  bool has_products;
  _Atomic uint64_t library_products, graph_launches; /* as in ingot_gpu_info */
};

struct ingot_session {
  ingot_device* device;
  void* native; /* the driver's */
  void* own_queue;
  void *workspace, *staging, *status;

  /* The call in progress. */
  void* queue;
  int64_t *sizes, *values;
  ingot_address* tensors;
  /* The step in progress. */
  ingot_address* places;
  int64_t* step_values;
};

/* Everything but `open` and `close` is called between `enter` and `leave`. `close` and `stop` also
 * undo an `open` or a `start` that failed halfway. What takes a queue only adds to it. */
struct ingot_driver {
  /* Finds the device, and builds the artifact's programs. */
  ingot_status (*open)(ingot_device* device, const ingot_weights_options* options);
  void (*close)(ingot_device* device);
  ingot_status (*enter)(ingot_device* device);
  void (*leave)(ingot_device* device);
  ingot_status (*start)(ingot_session* session);
  void (*stop)(ingot_session* session);

  /* `what` ends the message "cannot allocate N bytes for the ". */
  ingot_status (*allocate)(ingot_device* device, uint64_t bytes, const char* what, void** memory);
  void (*release)(void* memory);
  ingot_status (*upload)(void* queue, ingot_address to, const void* from, uint64_t bytes);
  ingot_status (*download)(void* queue, void* to, ingot_address from, uint64_t bytes);
  ingot_status (*clear)(void* queue, void* memory, uint64_t bytes);
  ingot_status (*wait)(void* queue);
  ingot_status (*launch)(ingot_session* session, const ingot_launch* launch);

  /* Sets the session's queue for a call. */
  ingot_status (*choose_queue)(ingot_session* session, const ingot_call_options* options);
  /* Why the caller's tensor cannot be used, or null. */
  const char* (*refuse_tensor)(ingot_device* device, void* data, size_t bytes);

  /* These two may be null. The first gives false if it has not taken the product on. */
  bool (*multiply)(ingot_session* session, const ingot_abi_product* product,
                   const ingot_address* matrices);
  /* Has the effect of `enqueue`, which depends only on the entry, the sizes and the tensors. */
  ingot_status (*replay)(ingot_session* session, int32_t entry,
                         ingot_status (*enqueue)(void* argument), void* argument);
};

extern const ingot_driver ingot_cuda_driver, ingot_opencl_driver;

/* A function of a library that is opened at run time, and the pointer to set to it. */
typedef struct ingot_import {
  const char* name;
  void* pointer;
} ingot_import;

/* Opens the first of `files` that exists, for good; the list ends in null. Gives false, with the
 * reason in `problem`, unless it has every function. */
bool ingot_import_library(const char* const* files, const ingot_import* imports, size_t count,
                          char problem[256]);

ingot_status ingot_session_start(ingot_device* device, const int64_t* limits,
                                 uint64_t workspace_bytes, uint64_t cache_bytes,
                                 ingot_session** started);
void ingot_session_stop(ingot_session* session);
ingot_status ingot_session_run(ingot_session* session, ingot_device_call* call);

/* Zeroed, and null only if memory is exhausted. */
void* ingot_host_array(int64_t count, size_t element_bytes);
#define INGOT_FAIL_HOST_MEMORY() INGOT_FAIL(INGOT_OUT_OF_MEMORY, "out of memory on the host")

/* Allocates with room to read the first element of an empty buffer at the end. */
ingot_status ingot_device_allocate(ingot_device* device, uint64_t bytes, const char* what,
                                   void** memory);

#endif
