/* What the core offers to the libraries beside it and to the tools. It is not installed and not
 * stable: the shared core exports the ingot_internal_* names only for libraries of the same build.
 */
#ifndef INGOT_RUNTIME_CORE_INTERNAL_H
#define INGOT_RUNTIME_CORE_INTERNAL_H

#include <ingot/runtime.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Failures ---- */

#define INGOT_PRINTF __attribute__((cold, format(printf, 1, 2)))

/* Replace or extend this thread's message. Neither allocates; text that does not fit is cut. */
INGOT_API INGOT_PRINTF void ingot_internal_set_error(const char* format, ...);
INGOT_API INGOT_PRINTF void ingot_internal_append_error(const char* format, ...);

/* From now on, this thread's message is in memory that exists already. Not exported. */
void ingot_reserve_message(void);

/* Sets the message and yields `status`. */
#define INGOT_FAIL(status, ...) (ingot_internal_set_error(__VA_ARGS__), (status))

/* Returns from the calling function if `expression` fails. */
#define INGOT_TRY(expression)                                                                      \
  do {                                                                                             \
    const ingot_status tried_status = (expression);                                                \
    if (tried_status != INGOT_OK)                                                                  \
      return tried_status;                                                                         \
  } while (0)

/* Returns from the calling function if its argument `pointer` is null. */
#define INGOT_REQUIRE(pointer)                                                                     \
  do {                                                                                             \
    if (!(pointer))                                                                                \
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: `%s` is null", __func__, #pointer);           \
  } while (0)

/* ---- Tensors ---- */

/* Returned by value, so that a message can use it without allocating. */
typedef struct ingot_shape_text {
  char text[(INGOT_MAX_RANK * 22) + 1]; /* 20 characters and a separator for each extent */
} ingot_shape_text;

/* "[7, 784]". The rank is at most INGOT_MAX_RANK. */
INGOT_API ingot_shape_text ingot_internal_shape_text(int64_t rank, const int64_t* shape);

/* The bytes in a dense tensor. False if an extent is negative or no memory could be so large. */
INGOT_API bool ingot_internal_dense_bytes(ingot_dtype dtype, int64_t rank, const int64_t* shape,
                                          size_t* bytes);

/* Checks the struct_size of the caller's `count` tensors, and sets `stride` to it. */
INGOT_API ingot_status ingot_internal_tensor_stride(const ingot_tensor* tensors, int32_t count,
                                                    size_t* stride);

/* Checks that a tensor's type, shape and data make sense, and gives its size. `name` is for the
 * message. The struct_size has been checked. */
INGOT_API ingot_status ingot_internal_check_tensor(const ingot_tensor* tensor, const char* name,
                                                   size_t* bytes);

/* Element `index` of an array whose structs may be longer than this version's. */
static inline const ingot_tensor* ingot_tensor_at(const ingot_tensor* tensors, size_t stride,
                                                  int32_t index) {
  const void* element = (const char*)tensors + (stride * (size_t)index);
  return (const ingot_tensor*)element;
}

/* ---- Artifacts ---- */

/* Both indices are valid. */
INGOT_API bool ingot_internal_entry_writes(const ingot_artifact* artifact, int32_t entry,
                                           int32_t variable);

/* ---- Groups ---- */

/* Gives every rank the status and the message of the first one that failed. All have to call it. */
INGOT_API ingot_status ingot_internal_agree(ingot_group* group, ingot_status status);

/* ---- Weights ---- */

typedef enum ingot_access { INGOT_ACCESS_READ, INGOT_ACCESS_WRITE } ingot_access;

/* Admits many readers or one writer, and gives INGOT_BUSY rather than wait. `user` starts the
 * message. Hold it around the functions below, which take a variable's index. */
INGOT_API ingot_status ingot_internal_acquire_weights(ingot_weights* weights, ingot_access access,
                                                      const char* user);
INGOT_API void ingot_internal_release_weights(ingot_weights* weights, ingot_access access);

/* Whether the variable was ever given a value, even one that a failed call has spoiled since. */
INGOT_API bool ingot_internal_was_set(const ingot_weights* weights, int32_t variable);

/* Fails, saying why, unless the variable holds a value. `user` starts the message. */
INGOT_API ingot_status ingot_internal_require_value(const ingot_weights* weights, int32_t variable,
                                                    const char* user);

/* Records that the file at `path` lacked the variable, for ingot_internal_require_value. */
INGOT_API void ingot_internal_note_missing(ingot_weights* weights, int32_t variable,
                                           const char* path);

/* The variable's memory if it is whole, on the host and row-major, and null otherwise. */
INGOT_API const void* ingot_internal_row_major_data(const ingot_weights* weights, int32_t variable);

/* Gives the variable memory that can be written, if it is read in the artifact so far. No value
 * changes. */
INGOT_API ingot_status ingot_internal_make_writable(ingot_weights* weights, int32_t variable);

/* Copy row-major data in or out. Unless the resident layout is row-major too, the data must be
 * aligned to its element. A variable that is stored must be writable. Only a device or a group can
 * fail. All ranks have to fetch a sharded variable together. */
INGOT_API ingot_status ingot_internal_store_variable(ingot_weights* weights, int32_t variable,
                                                     const void* data);
INGOT_API ingot_status ingot_internal_fetch_variable(const ingot_weights* weights, int32_t variable,
                                                     void* data);

/* ---- Contexts ---- */

INGOT_API const ingot_artifact* ingot_internal_context_artifact(const ingot_context* context);
INGOT_API ingot_weights* ingot_internal_context_weights(const ingot_context* context);

/* Call it before anything can fail, so that a real-time context's message allocates nothing. */
INGOT_API void ingot_internal_prepare_to_fail(const ingot_context* context);

/* Changes whenever the context's weights may have. */
INGOT_API uint64_t ingot_internal_weights_revision(const ingot_context* context);

/* The largest value that the context allows a named size, or -1 if there is no such size. */
INGOT_API int64_t ingot_internal_context_limit(const ingot_context* context, const char* name);

/* ---- Not exported: for the tools, which link statically ---- */

/* The cores that this process may use, between 1 and INGOT_MAX_THREADS. */
int32_t ingot_available_cores(void);

/* The workspace of a context without limits. Runs generated code, so the CPU must have been
 * checked. */
uint64_t ingot_largest_workspace(const ingot_artifact* artifact);

/* Has `observer` watch the context's calls, until it is replaced by null. */
struct ingot_abi_observer;
void ingot_observe(ingot_context* context, struct ingot_abi_observer* observer);

/* Fills in the type, rank and shape of each of an entry's inputs. `sizes` holds every named size,
 * by the artifact's index. */
ingot_status ingot_input_shapes(ingot_context* context, int32_t entry, const int64_t* sizes,
                                ingot_tensor* inputs);

#ifdef __cplusplus
}
#endif

#endif
