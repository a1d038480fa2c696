/* What an artifact for a GPU adds to the contract in abi.h, under the same version.
 *
 * Its entry points are tables of steps rather than code, so that the runtime can record and replay
 * them. compiler/emit/gpu_descriptor.cpp writes these structs field by field. */
#ifndef INGOT_RUNTIME_CORE_ABI_GPU_H
#define INGOT_RUNTIME_CORE_ABI_GPU_H

#include "runtime/core/abi.h"

/* The status is i64s: 0, or 1 plus the index of the first check that failed; and its values. */
enum { INGOT_ABI_STATUS_SLOTS = 1 + INGOT_ABI_CHECK_VALUES };

enum {
  INGOT_ABI_IN_TENSOR,   /* `index` counts inputs and then outputs */
  INGOT_ABI_IN_VARIABLE, /* `index` is the artifact's */
  INGOT_ABI_IN_WORKSPACE,
  INGOT_ABI_IN_CONSTANTS,
  INGOT_ABI_IN_STATUS
};

/* Every number that a step needs is a *value*: an index into what its entry's `evaluate` writes. */

/* A buffer. Its first element may be read even if it has none. */
typedef struct ingot_abi_place {
  int32_t space;
  int32_t index;
  int32_t offset; /* a value, in bytes */
} ingot_abi_place;

enum {
  /* Runs the kernel `subject` on the places. The values are the grid's three extents, and then the
   * kernel's scalars. In OpenCL each place is a buffer, and their offsets lead the scalars. */
  INGOT_ABI_LAUNCH,
  /* c = a b through a library, or else the steps inside. The values are an ingot_abi_product. */
  INGOT_ABI_PRODUCT,
  /* Fails the check `subject` unless its two values are equal. */
  INGOT_ABI_REQUIRE,
  /* Gives the size `subject` the i64 at the place, clamped between the two values. */
  INGOT_ABI_BIND,
  /* The first `split` steps inside if the bool at the place is true, and else the others. */
  INGOT_ABI_IF,
  INGOT_ABI_WHILE,
  /* Counts the size `subject` up to the first value; downwards if the second is not 0. */
  INGOT_ABI_FOR
};

/* In elements. One of the last two strides is 1. */
typedef struct ingot_abi_matrix {
  int64_t matrix_stride, row_stride, column_stride;
  int64_t is_row_major; /* which one, since an extent of 1 leaves that open */
  int64_t dtype;
} ingot_abi_matrix;

typedef struct ingot_abi_product {
  int64_t batch, m, n, k;
  ingot_abi_matrix a, b, c; /* c is row-major */
  int64_t allows_tf32;
} ingot_abi_product;

typedef struct ingot_abi_step {
  const ingot_abi_place* places;
  const int32_t* values;
  int32_t kind;
  int32_t subject;
  int32_t place_count;
  int32_t value_count;
  int32_t inside; /* this many of the next steps belong to it, at any depth */
  int32_t split;
} ingot_abi_step;

typedef struct ingot_abi_gpu_entry {
  const ingot_abi_step* steps;
  /* `sizes` has the artifact's, and then the local ones. The first value is the room for a copy of
   * every tensor, each aligned; it never falls when a size grows. */
  void (*evaluate)(const int64_t* sizes, int64_t* values);
  int32_t step_count;
  int32_t value_count;
} ingot_abi_gpu_entry;

typedef struct ingot_abi_kernel {
  const char* name;
  int32_t program;
  int32_t threads[3];
  int32_t shared_bytes;
} ingot_abi_kernel;

struct ingot_abi_gpu {
  const char* const* programs; /* OpenCL C or PTX */
  const ingot_abi_kernel* kernels;
  const ingot_abi_gpu_entry* entries; /* in the order of the artifact's */
  const void* constants;
  int64_t constant_bytes;
  int32_t api; /* INGOT_DEVICE_OPENCL or INGOT_DEVICE_CUDA */
  int32_t program_count;
  int32_t kernel_count;
  int32_t size_count; /* with the local ones */
};

#endif
