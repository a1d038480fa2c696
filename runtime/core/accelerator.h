/* What the core asks of the GPU library, which it knows only through this table. The core has
 * checked every argument that does not depend on the device. */
#ifndef INGOT_RUNTIME_CORE_ACCELERATOR_H
#define INGOT_RUNTIME_CORE_ACCELERATOR_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

/* The device's side of an ingot_weights, and of an ingot_context. */
typedef struct ingot_device ingot_device;
typedef struct ingot_session ingot_session;

typedef struct ingot_device_call {
  int32_t entry;
  const int64_t* sizes;
  void* const* data; /* inputs, and then outputs */
  const size_t* bytes;
  ingot_call_options options;
  /* Results: 0, or 1 plus the index of the check that failed; and its values. */
  int32_t failed;
  int64_t* check_values;
} ingot_device_call;

typedef struct ingot_accelerator {
  ingot_status (*open)(const ingot_artifact* artifact, const ingot_weights_options* options,
                       ingot_device** device);
  void (*close)(ingot_device* device);
  ingot_status (*store)(ingot_device* device, int32_t variable, const void* data);
  ingot_status (*fetch)(ingot_device* device, int32_t variable, void* data);

  ingot_status (*start)(ingot_device* device, const int64_t* limits, uint64_t workspace_bytes,
                        uint64_t cache_bytes, ingot_session** session);
  void (*stop)(ingot_session* session);
  /* INGOT_INVALID_ARGUMENT means that nothing has run. */
  ingot_status (*run)(ingot_session* session, ingot_device_call* call);
} ingot_accelerator;

INGOT_API void ingot_internal_set_accelerator(const ingot_accelerator* accelerator);
/* Null for an artifact for a CPU. */
INGOT_API ingot_device* ingot_internal_device(const ingot_weights* weights);

#endif
