/* The files library: weights as safetensors, and single tensors as NumPy's .npy.
 *
 * Files are untrusted: a bad one gives a status, and a message that names it. Writing is atomic, so
 * after a failure or a crash the path holds what it held before. */
#ifndef INGOT_FILES_H
#define INGOT_FILES_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- safetensors ---- */

/* Sets the variables from the tensors of the same names, which must have the same types and shapes.
 * Every parameter must be in the file. State that is not keeps its value, if it has one, and other
 * tensors are ignored. A failed load changes nothing. */
INGOT_API ingot_status ingot_weights_load(ingot_weights* weights, const char* path);

/* Writes every variable that has a value. Refuses weights that a failed call left half updated. In
 * a group, all ranks call this and get the same status, and the first one writes. */
INGOT_API ingot_status ingot_weights_save(ingot_weights* weights, const char* path);

/* Writes `count` tensors as ingot_weights_save() would. The names are distinct and in UTF-8. */
INGOT_API ingot_status ingot_safetensors_write(const char* path, const char* const* names,
                                               const ingot_tensor* tensors, int32_t count);

/* ---- .npy ---- */

/* Fills in `tensor`, which starts as INGOT_INIT(ingot_tensor). The data is in row-major order and
 * this machine's byte order, whatever the file's. Release it with ingot_npy_free(). */
INGOT_API ingot_status ingot_npy_read(const char* path, ingot_tensor* tensor);

/* Frees the data and sets it to null. Does nothing if the tensor or its data is null. */
INGOT_API void ingot_npy_free(ingot_tensor* tensor);

/* NumPy has no bf16, which gives INGOT_UNSUPPORTED. */
INGOT_API ingot_status ingot_npy_write(const char* path, const ingot_tensor* tensor);

#ifdef __cplusplus
}
#endif

#endif
