/* Runs artifacts that were compiled for "cuda" or "opencl", through the functions of
 * <ingot/runtime.h>. The driver is opened when weights are created, so a program that links this
 * library still starts without one.
 *
 * Weights and workspaces live on the device. The core's options then mean:
 *
 *                                     CUDA                    OpenCL
 *   weights' device_index             the device's ordinal    counts GPUs, and then other devices
 *   weights' device_context           null: the primary one   null, or the caller's cl_context
 *   a tensor's data, on the device    a device pointer        a cl_mem
 *   a call's stream                   a CUstream              an in-order cl_command_queue
 *
 * A call's work follows what is already in its stream, and has finished when the call returns.
 * Without a stream it takes the context's own; or, for tensors on a CUDA device, the default one.
 */
#ifndef INGOT_GPU_H
#define INGOT_GPU_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Lets the core run such artifacts. A generated header sees to this, so call it only if you open
 * artifacts at run time. It cannot fail, and may be called again. */
INGOT_API void ingot_gpu_enable(void);

typedef struct ingot_gpu_info {
  uint32_t struct_size;
  int32_t device;   /* INGOT_DEVICE_OPENCL or INGOT_DEVICE_CUDA */
  const char* name; /* lives as long as the weights */
  void* context;    /* the cl_context or CUcontext */
  void* device_id;  /* the cl_device_id; null for CUDA */
  /* So far, over all contexts: the products that cuBLASLt has taken, where a graph's count when it
   * is captured; and the calls that ran as a CUDA graph. */
  uint64_t library_products, graph_launches;
} ingot_gpu_info;

/* Describes the device that holds these weights. */
INGOT_API ingot_status ingot_gpu_describe(const ingot_weights* weights, ingot_gpu_info* info);

#ifdef __cplusplus
}
#endif

#endif
