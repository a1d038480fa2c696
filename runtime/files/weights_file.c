/* Moves an artifact's variables to and from a safetensors file. */
#include "runtime/files/internal.h"
#include "runtime/files/io_error.h"
#include "runtime/files/safetensors.h"

#include <ingot/files.h>

#include <inttypes.h>
#include <stdlib.h>

/* Describing cannot fail here: weights exist only for an artifact that has been checked. */

static int32_t variable_count(const ingot_weights* weights) {
  ingot_artifact_info info = INGOT_INIT(ingot_artifact_info);
  ingot_describe_artifact(ingot_weights_artifact(weights), &info);
  return info.variable_count;
}

static ingot_tensor_info describe(const ingot_weights* weights, int32_t variable) {
  ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
  ingot_describe_variable(ingot_weights_artifact(weights), variable, &info);
  return info;
}

/* ---- Loading ---- */

typedef struct loader {
  ingot_weights* weights;
  bool skips_parameters;
  ingot_input_file file;
  ingot_safetensors_index index;
  void* buffer; /* holds any tensor for which needs_buffer() is true */
} loader;

static bool is_wanted(const loader* loader, const ingot_tensor_info* variable) {
  return variable->role == INGOT_STATE || !loader->skips_parameters;
}

static size_t stored_bytes(const ingot_stored_tensor* stored) {
  return (size_t)(stored->end - stored->begin);
}

/* Packing is compiled code, which needs its elements aligned. A file need not align them. */
static bool needs_buffer(const loader* loader, int32_t variable,
                         const ingot_stored_tensor* stored) {
  const uintptr_t address = (uintptr_t)(loader->index.data + stored->begin);
  return stored_bytes(stored) != 0 && (address & (ingot_dtype_bytes(stored->dtype) - 1)) != 0 &&
         !ingot_internal_row_major_data(loader->weights, variable);
}

static ingot_status check_stored(const char* path, const ingot_tensor_info* variable,
                                 const ingot_stored_tensor* stored) {
  const char* wanted = variable->storage ? variable->storage : "plain numbers";
  const char* found = stored->storage ? stored->storage : "plain numbers";
  if (strcmp(wanted, found) != 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: tensor '%s' must be stored as %s, not as %s",
                      path, variable->name, wanted, found);
  if (stored->dtype != variable->dtype)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: tensor '%s' must be %s, but is %s", path,
                      variable->name, ingot_dtype_name(variable->dtype),
                      stored->dtype != 0 ? ingot_dtype_name(stored->dtype) : stored->dtype_name);
  if (stored->rank == variable->rank &&
      memcmp(stored->shape, variable->shape, (size_t)variable->rank * sizeof(int64_t)) == 0)
    return INGOT_OK;
  ingot_internal_set_error("%s: tensor '%s' must have shape %s, but has ", path, variable->name,
                           ingot_internal_shape_text(variable->rank, variable->shape).text);
  if (stored->rank > INGOT_MAX_RANK)
    ingot_internal_append_error("rank %" PRId64, stored->rank);
  else
    ingot_internal_append_error("%s", ingot_internal_shape_text(stored->rank, stored->shape).text);
  return INGOT_INVALID_ARGUMENT;
}

/* Does all that a bad file can fail, before any variable changes. */
static ingot_status prepare(loader* loader) {
  const char* path = loader->file.path;
  const int32_t count = variable_count(loader->weights);
  size_t buffer_bytes = 0;
  for (int32_t i = 0; i < count; i++) {
    const ingot_tensor_info variable = describe(loader->weights, i);
    const ingot_stored_tensor* stored = ingot_safetensors_find(&loader->index, variable.name);
    if (!is_wanted(loader, &variable) || (!stored && variable.role == INGOT_STATE))
      continue;
    if (!stored)
      return INGOT_FAIL(INGOT_NOT_FOUND, "%s: the file lacks the parameter '%s' (%s %s)", path,
                        variable.name, ingot_dtype_name(variable.dtype),
                        ingot_internal_shape_text(variable.rank, variable.shape).text);
    INGOT_TRY(check_stored(path, &variable, stored));
    if (needs_buffer(loader, i, stored) && stored_bytes(stored) > buffer_bytes)
      buffer_bytes = stored_bytes(stored);
  }
  loader->buffer = malloc(buffer_bytes + 1);
  return loader->buffer ? INGOT_OK : ingot_fail_io(path, "read", ENOMEM);
}

static ingot_status copy_in(const loader* loader) {
  const int32_t count = variable_count(loader->weights);
  for (int32_t i = 0; i < count && !loader->skips_parameters; i++)
    INGOT_TRY(ingot_internal_make_writable(loader->weights, i));
  for (int32_t i = 0; i < count; i++) {
    const ingot_tensor_info variable = describe(loader->weights, i);
    if (!is_wanted(loader, &variable))
      continue;
    const ingot_stored_tensor* stored = ingot_safetensors_find(&loader->index, variable.name);
    if (!stored) {
      ingot_internal_note_missing(loader->weights, i, loader->file.path);
      continue;
    }
    const char* mapped = loader->index.data + stored->begin;
    const void* data = mapped;
    if (needs_buffer(loader, i, stored))
      data = memcpy(loader->buffer, mapped, stored_bytes(stored));
    INGOT_TRY(ingot_internal_store_variable(loader->weights, i, data));
    ingot_input_release(&loader->file, mapped, stored_bytes(stored));
  }
  return INGOT_OK;
}

static ingot_status load_mapped(loader* loader) {
  INGOT_TRY(ingot_safetensors_parse(&loader->file, &loader->index));
  INGOT_TRY(prepare(loader));
  INGOT_TRY(ingot_internal_acquire_weights(loader->weights, INGOT_ACCESS_WRITE, loader->file.path));
  const ingot_status status = copy_in(loader);
  ingot_internal_release_weights(loader->weights, INGOT_ACCESS_WRITE);
  return status;
}

static ingot_status load(ingot_weights* weights, const char* path, bool skips_parameters) {
  loader loader = {.weights = weights, .skips_parameters = skips_parameters};
  INGOT_TRY(ingot_input_open(path, &loader.file));
  const ingot_status status = load_mapped(&loader);
  free(loader.buffer);
  ingot_safetensors_free(&loader.index);
  ingot_input_close(&loader.file);
  return status;
}

ingot_status ingot_weights_load(ingot_weights* weights, const char* path) {
  INGOT_REQUIRE(weights);
  INGOT_REQUIRE(path);
  return load(weights, path, false);
}

ingot_status ingot_weights_load_state(ingot_weights* weights, const char* path) {
  return load(weights, path, true);
}

/* ---- Saving ---- */

typedef struct saver {
  const ingot_weights* weights;
  const char* path;
  const ingot_tensor_to_store* extras;
  size_t extra_count;
  ingot_tensor_to_store* tensors; /* with null data where a variable must be unpacked */
  size_t count;
  void* buffer; /* holds any one of those */
} saver;

static ingot_status list_variables(saver* saver) {
  const int32_t count = variable_count(saver->weights);
  saver->tensors = calloc((size_t)count + saver->extra_count + 1, sizeof *saver->tensors);
  if (!saver->tensors)
    return ingot_fail_io(saver->path, "write", ENOMEM);
  size_t buffer_bytes = 0;
  for (int32_t i = 0; i < count; i++) {
    if (!ingot_internal_was_set(saver->weights, i))
      continue;
    INGOT_TRY(ingot_internal_require_value(saver->weights, i, saver->path));
    const ingot_tensor_info variable = describe(saver->weights, i);
    ingot_tensor_to_store* item = &saver->tensors[saver->count++];
    item->name = variable.name;
    item->id = i;
    item->storage = variable.storage;
    item->tensor.dtype = variable.dtype;
    item->tensor.rank = variable.rank;
    memcpy(item->tensor.shape, variable.shape, sizeof variable.shape);
    item->tensor.data = (void*)ingot_internal_row_major_data(saver->weights, i);
    ingot_internal_dense_bytes(variable.dtype, variable.rank, variable.shape, &item->bytes);
    if (!item->tensor.data && item->bytes > buffer_bytes)
      buffer_bytes = item->bytes;
  }
  for (size_t i = 0; i < saver->extra_count; i++)
    saver->tensors[saver->count++] = saver->extras[i];
  saver->buffer = malloc(buffer_bytes + 1);
  return saver->buffer ? INGOT_OK : ingot_fail_io(saver->path, "write", ENOMEM);
}

static ingot_status begin_file(saver* saver, ingot_output_file** file) {
  INGOT_TRY(list_variables(saver));
  if (ingot_group_rank(ingot_weights_group(saver->weights)) == 0)
    INGOT_TRY(ingot_output_open(saver->path, file));
  return ingot_safetensors_write_header(*file, saver->path, saver->tensors, saver->count);
}

/* In a group, the other ranks go through the same steps without a file, to give their shards. */
static ingot_status write_variables(saver* saver, ingot_output_file** file) {
  INGOT_TRY(ingot_internal_agree(ingot_weights_group(saver->weights), begin_file(saver, file)));
  for (size_t i = 0; i < saver->count; i++) {
    const ingot_tensor_to_store* item = &saver->tensors[i];
    if (!item->tensor.data && item->bytes != 0)
      INGOT_TRY(ingot_internal_fetch_variable(saver->weights, item->id, saver->buffer));
    ingot_output_write(*file, item->tensor.data ? item->tensor.data : saver->buffer, item->bytes);
  }
  return INGOT_OK;
}

static ingot_status stage(ingot_weights* weights, const char* path,
                          const ingot_tensor_to_store* extras, size_t count,
                          ingot_output_file** file) {
  *file = NULL;
  INGOT_TRY(ingot_internal_acquire_weights(weights, INGOT_ACCESS_READ, path));
  saver saver = {.weights = weights, .path = path, .extras = extras, .extra_count = count};
  const ingot_status status = write_variables(&saver, file);
  ingot_internal_release_weights(weights, INGOT_ACCESS_READ);
  free(saver.tensors);
  free(saver.buffer);
  return status == INGOT_OK && *file ? ingot_output_finish(*file) : status;
}

ingot_status ingot_weights_stage(ingot_weights* weights, const char* path,
                                 ingot_output_file** file) {
  return stage(weights, path, NULL, 0, file);
}

ingot_status ingot_weights_save_with(ingot_weights* weights, const char* path,
                                     const ingot_tensor_to_store* extras, size_t count) {
  ingot_output_file* file = NULL;
  const ingot_status status = stage(weights, path, extras, count, &file);
  return ingot_internal_agree(ingot_weights_group(weights), ingot_output_conclude(file, status));
}

ingot_status ingot_weights_save(ingot_weights* weights, const char* path) {
  INGOT_REQUIRE(weights);
  INGOT_REQUIRE(path);
  return ingot_weights_save_with(weights, path, NULL, 0);
}
