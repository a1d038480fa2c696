/* The conversion that the DLPack library's functions share. */
#ifndef INGOT_RUNTIME_DLPACK_CONVERT_H
#define INGOT_RUNTIME_DLPACK_CONVERT_H

#include <ingot/dlpack.h>

/* Whose tensor a message is about: "predict: input 'x' ...". */
typedef struct ingot_dlpack_subject {
  const char* user;
  const char* role;
  const char* name;
} ingot_dlpack_subject;

__attribute__((cold)) void ingot_dlpack_blame(const ingot_dlpack_subject* subject);

#define INGOT_FAIL_SUBJECT(status, subject, ...)                                                   \
  (ingot_dlpack_blame(subject), ingot_internal_append_error(__VA_ARGS__), (status))

/* Fills in all of `tensor`, and `device`. */
ingot_status ingot_dlpack_view(const ingot_dlpack_subject* subject, const DLTensor* source,
                               ingot_tensor* tensor, int32_t* device);

/* "the host", "CUDA" or "OpenCL". */
const char* ingot_dlpack_device_name(int32_t device);

#endif
