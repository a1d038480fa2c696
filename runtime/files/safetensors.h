/* The safetensors format: the length of a JSON header in 8 bytes, the header, and then the tensors'
 * data with no gaps. */
#ifndef INGOT_RUNTIME_FILES_SAFETENSORS_H
#define INGOT_RUNTIME_FILES_SAFETENSORS_H

#include "runtime/files/input_file.h"
#include "runtime/files/output_file.h"

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INGOT_METADATA_KEY "__metadata__"
#define INGOT_WEIGHTS_VERSION_KEY "ingot_weights_version"
/* With a tensor's name after it, the key of the format of its blocks. */
#define INGOT_STORAGE_KEY "ingot_storage."
enum { INGOT_WEIGHTS_VERSION = 1 };

/* The format's own limit. */
enum { INGOT_SAFETENSORS_MAX_HEADER = 100000000 };

/* "F32" and so on, for a valid type. */
const char* ingot_safetensors_dtype_name(ingot_dtype dtype);

/* ---- Reading ---- */

/* A file may hold tensors that Ingot cannot use, which is an error only if they are wanted. */
typedef struct ingot_stored_tensor {
  const char* name;
  const char* dtype_name;
  const char* storage; /* the format of its blocks, or null */
  ingot_dtype dtype;   /* 0 if Ingot has no such type */
  int64_t rank;        /* may be above INGOT_MAX_RANK, when `shape` has only the first extents */
  int64_t shape[INGOT_MAX_RANK];
  int64_t begin; /* offsets in the index's `data` */
  int64_t end;
} ingot_stored_tensor;

typedef struct ingot_safetensors_index {
  ingot_stored_tensor* tensors; /* sorted by name */
  size_t count;
  const char* data; /* in the file's bytes, and of any alignment */
  char* strings;
} ingot_safetensors_index;

/* Validates the whole file. Free the index whatever the status. */
ingot_status ingot_safetensors_parse(const ingot_input_file* file, ingot_safetensors_index* index);
void ingot_safetensors_free(ingot_safetensors_index* index);

/* Null if there is no such tensor. */
const ingot_stored_tensor* ingot_safetensors_find(const ingot_safetensors_index* index,
                                                  const char* name);

/* ---- Writing ---- */

typedef struct ingot_tensor_to_store {
  const char* name;
  ingot_tensor tensor;
  size_t bytes;
  int32_t id;          /* the caller's own */
  const char* storage; /* the format of its blocks, or null */
} ingot_tensor_to_store;

/* Sorts the tensors into the order in which the caller must then write their data. `path` is for
 * messages. */
ingot_status ingot_safetensors_write_header(ingot_output_file* file, const char* path,
                                            ingot_tensor_to_store* tensors, size_t count);

#ifdef __cplusplus
}
#endif

#endif
