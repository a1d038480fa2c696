/* What the files library offers to the tools and the training library. It is not installed. */
#ifndef INGOT_RUNTIME_FILES_INTERNAL_H
#define INGOT_RUNTIME_FILES_INTERNAL_H

#include "runtime/files/input_file.h"
#include "runtime/files/output_file.h"

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Like ingot_npy_write(), ingot_safetensors_write() and ingot_weights_save(), but these stop before
 * the commit, so that several files can replace their destinations together. Close `*file` whatever
 * the status. */
ingot_status ingot_npy_stage(const char* path, const ingot_tensor* tensor,
                             ingot_output_file** file);
ingot_status ingot_safetensors_stage(const char* path, const char* const* names,
                                     const ingot_tensor* tensors, int32_t count,
                                     ingot_output_file** file);
ingot_status ingot_weights_stage(ingot_weights* weights, const char* path,
                                 ingot_output_file** file);

/* Like ingot_weights_save(), with `count` more tensors in the file. */
struct ingot_tensor_to_store;
ingot_status ingot_weights_save_with(ingot_weights* weights, const char* path,
                                     const struct ingot_tensor_to_store* extras, size_t count);

/* Like ingot_npy_read(), for a file's bytes. */
ingot_status ingot_npy_decode(const ingot_input_file* file, ingot_tensor* tensor);

/* Reverses each element of `width` bytes. */
void ingot_swap_bytes(char* data, size_t bytes, size_t width);

/* Like ingot_weights_load(), but passes over the parameters. */
ingot_status ingot_weights_load_state(ingot_weights* weights, const char* path);

/* Deletes the temporary files that killed processes have left in a folder. No other thread may be
 * writing there. */
void ingot_remove_abandoned_files(const char* folder);

#ifdef __cplusplus
}
#endif

#endif
