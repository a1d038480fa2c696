/* The DLPack library: tensors from and for NumPy, PyTorch and others, without a copy.
 *
 * It works with DLPack 0.6 and later, which all have the same DLTensor. For a managed tensor, pass
 * its `dl_tensor`; it stays yours to delete. No function here allocates or keeps a pointer. */
#ifndef INGOT_DLPACK_H
#define INGOT_DLPACK_H

#include <ingot/runtime.h>

/* A framework's own copy of the header serves too, if it is included first. */
#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Points `tensor`, which starts as INGOT_INIT(ingot_tensor), at the data of `source`. That has to
 * be dense and in row-major order. A type with several lanes gives one more axis, at the end.
 *
 * `device` receives INGOT_DEVICE_HOST and so on. If it is null, only host memory is accepted. */
INGOT_API ingot_status ingot_tensor_from_dlpack(const DLTensor* source, ingot_tensor* tensor,
                                                int32_t* device);

/* Describes `tensor`, whose data is on `device` (INGOT_DEVICE_HOST and so on) number `device_id`.
 * `view` points into `tensor` for its shape, and into `strides`, which this fills in. */
INGOT_API ingot_status ingot_tensor_to_dlpack(const ingot_tensor* tensor, int32_t device,
                                              int32_t device_id, int64_t strides[INGOT_MAX_RANK],
                                              DLTensor* view);

/* The most inputs and outputs, together, of an entry point for the functions below. They take an
 * ingot_tensor of stack for each one that it has. */
#define INGOT_MAX_DLPACK_TENSORS 1024

/* ingot_output_shapes(), for inputs on any device. */
INGOT_API ingot_status ingot_output_shapes_dlpack(ingot_context* context, int32_t entry,
                                                  const DLTensor* const* inputs,
                                                  int32_t input_count, ingot_tensor* outputs,
                                                  int32_t output_count);

/* ingot_call(). All tensors are on one device, so the options need not name it. A u8 tensor may
 * stand for a bool one, a type that DLPack has only since 0.8. */
INGOT_API ingot_status ingot_call_dlpack(ingot_context* context, int32_t entry,
                                         const DLTensor* const* inputs, int32_t input_count,
                                         const DLTensor* const* outputs, int32_t output_count,
                                         const ingot_call_options* options);

#ifdef __cplusplus
}
#endif

#endif
