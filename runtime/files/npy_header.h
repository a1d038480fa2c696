/* The start of an .npy file: a magic string, a version, and a Python dict that describes the array.
 */
#ifndef INGOT_RUNTIME_FILES_NPY_HEADER_H
#define INGOT_RUNTIME_FILES_NPY_HEADER_H

#include "runtime/files/input_file.h"

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingot_npy_header {
  ingot_dtype dtype;
  bool is_big_endian;
  bool is_fortran_order;
  int64_t rank;
  int64_t shape[INGOT_MAX_RANK];
  const char* data; /* in the file's bytes, and of any alignment */
  size_t data_bytes;
} ingot_npy_header;

/* Also checks that the file holds all of the data. */
ingot_status ingot_npy_parse_header(const ingot_input_file* file, ingot_npy_header* header);

typedef struct ingot_npy_header_text {
  char bytes[256];
  size_t size;
} ingot_npy_header_text;

/* The header for a valid tensor. `path` is for the message. */
ingot_status ingot_npy_format_header(const char* path, const ingot_tensor* tensor,
                                     ingot_npy_header_text* text);

#ifdef __cplusplus
}
#endif

#endif
