#include "runtime/files/safetensors.h"

#include "runtime/files/io_error.h"
#include "runtime/files/json.h"

#include <inttypes.h>
#include <stdlib.h>

static const char* const dtype_names[] = {
    [INGOT_BOOL] = "BOOL", [INGOT_I8] = "I8",   [INGOT_I16] = "I16",   [INGOT_I32] = "I32",
    [INGOT_I64] = "I64",   [INGOT_U8] = "U8",   [INGOT_U16] = "U16",   [INGOT_U32] = "U32",
    [INGOT_U64] = "U64",   [INGOT_F16] = "F16", [INGOT_BF16] = "BF16", [INGOT_F32] = "F32",
    [INGOT_F64] = "F64",
};

const char* ingot_safetensors_dtype_name(ingot_dtype dtype) { return dtype_names[dtype]; }

static ingot_dtype parse_dtype(const char* name) {
  for (size_t dtype = 1; dtype < sizeof dtype_names / sizeof dtype_names[0]; dtype++)
    if (strcmp(dtype_names[dtype], name) == 0)
      return (ingot_dtype)dtype;
  return 0;
}

/* ---- The header ---- */

static void read_shape(ingot_json* json, ingot_stored_tensor* tensor) {
  for (tensor->rank = 0; ingot_json_element(json, (size_t)tensor->rank); tensor->rank++) {
    const int64_t extent = ingot_json_count(json);
    if (tensor->rank < INGOT_MAX_RANK)
      tensor->shape[tensor->rank] = extent;
  }
}

static void read_offsets(ingot_json* json, ingot_stored_tensor* tensor) {
  size_t count = 0;
  for (; ingot_json_element(json, count); count++)
    *(count == 0 ? &tensor->begin : &tensor->end) = ingot_json_count(json);
  if (count != 2 || tensor->begin > tensor->end)
    ingot_json_fail(json, "data_offsets that are not a start and an end");
}

static void read_tensor(ingot_json* json, ingot_stored_tensor* tensor) {
  int dtypes = 0;
  int shapes = 0;
  int offsets = 0;
  const char* key = NULL;
  for (size_t i = 0; (key = ingot_json_member(json, i)) != NULL; i++) {
    if (strcmp(key, "dtype") == 0) {
      tensor->dtype_name = ingot_json_string(json);
      tensor->dtype = parse_dtype(tensor->dtype_name);
      dtypes++;
    } else if (strcmp(key, "shape") == 0) {
      read_shape(json, tensor);
      shapes++;
    } else if (strcmp(key, "data_offsets") == 0) {
      read_offsets(json, tensor);
      offsets++;
    } else {
      ingot_json_skip(json);
    }
  }
  if (dtypes != 1 || shapes != 1 || offsets != 1)
    ingot_json_fail(json, "expected dtype, shape and data_offsets, once each");
}

static ingot_status check_version(const char* path, const char* text) {
  if (text[0] == '\0' || text[strspn(text, "0123456789")] != '\0')
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the " INGOT_WEIGHTS_VERSION_KEY " '%s' is not a number",
                      path, text);
  if (strtoull(text, NULL, 10) > INGOT_WEIGHTS_VERSION)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: the weights have version %s, but this runtime reads only up to version "
                      "%d; update the runtime",
                      path, text, INGOT_WEIGHTS_VERSION);
  return INGOT_OK;
}

/* Null if there is no memory. */
static ingot_stored_tensor* add_tensor(ingot_safetensors_index* index, size_t* capacity,
                                       const char* name) {
  if (index->count == *capacity) {
    *capacity = (*capacity * 2) + 16;
    ingot_stored_tensor* grown = realloc(index->tensors, *capacity * sizeof *grown);
    if (!grown)
      return NULL;
    index->tensors = grown;
  }
  ingot_stored_tensor* tensor = &index->tensors[index->count++];
  *tensor = (ingot_stored_tensor){.name = name};
  return tensor;
}

/* The metadata may come before the tensors that it speaks of, so `formats` collects what it says.
 */
static ingot_status read_metadata(const char* path, ingot_json* json,
                                  ingot_safetensors_index* formats) {
  if (ingot_json_null(json))
    return INGOT_OK;
  const size_t prefix = sizeof INGOT_STORAGE_KEY - 1;
  size_t capacity = formats->count;
  const char* key = NULL;
  for (size_t i = 0; (key = ingot_json_member(json, i)) != NULL; i++) {
    const char* value = ingot_json_string(json);
    if (!json->problem && strcmp(key, INGOT_WEIGHTS_VERSION_KEY) == 0)
      INGOT_TRY(check_version(path, value));
    if (json->problem || strncmp(key, INGOT_STORAGE_KEY, prefix) != 0)
      continue;
    ingot_stored_tensor* named = add_tensor(formats, &capacity, key + prefix);
    if (!named)
      return ingot_fail_io(path, "read", ENOMEM);
    named->storage = value;
  }
  return INGOT_OK;
}

static ingot_status read_header(const ingot_input_file* file, size_t length,
                                ingot_safetensors_index* index, ingot_safetensors_index* formats) {
  index->strings = malloc(length + 1);
  if (!index->strings)
    return ingot_fail_io(file->path, "read", ENOMEM);
  ingot_json json = {.at = index->data - length, .end = index->data, .strings = index->strings};
  size_t capacity = 0;
  const char* key = NULL;
  for (size_t i = 0; (key = ingot_json_member(&json, i)) != NULL; i++) {
    if (strcmp(key, INGOT_METADATA_KEY) == 0) {
      INGOT_TRY(read_metadata(file->path, &json, formats));
    } else {
      ingot_stored_tensor* tensor = add_tensor(index, &capacity, key);
      if (!tensor)
        return ingot_fail_io(file->path, "read", ENOMEM);
      read_tensor(&json, tensor);
    }
    if (json.problem)
      break;
  }
  ingot_json_finish(&json);
  if (!json.problem)
    return INGOT_OK;
  ingot_internal_set_error("%s: bad safetensors header at byte %td", file->path,
                           json.at - file->bytes);
  if (key)
    ingot_internal_append_error(", in '%s'", key);
  ingot_internal_append_error(": %s", json.problem);
  return INGOT_BAD_FILE;
}

static const char* guess_format(const ingot_input_file* file) {
  if (ingot_input_starts_with(file, "PK\3\4"))
    return ", but a zip archive such as torch.save writes";
  if (ingot_input_starts_with(file, "version https://git-lfs"))
    return ", but a Git LFS pointer; run `git lfs pull`";
  return "";
}

static ingot_status read_header_length(const ingot_input_file* file, size_t* length) {
  uint64_t claimed = 0;
  if (file->size < sizeof claimed)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the file is truncated: it has only %zu bytes",
                      file->path, file->size);
  memcpy(&claimed, file->bytes, sizeof claimed);
  const bool has_brace = file->size > sizeof claimed && file->bytes[sizeof claimed] == '{';
  if (claimed > INGOT_SAFETENSORS_MAX_HEADER && has_brace)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the header has %" PRIu64 " bytes; the limit is %d",
                      file->path, claimed, INGOT_SAFETENSORS_MAX_HEADER);
  if (claimed > INGOT_SAFETENSORS_MAX_HEADER)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: this is not a safetensors file%s", file->path,
                      guess_format(file));
  if (claimed > file->size - sizeof claimed)
    return INGOT_FAIL(INGOT_BAD_FILE,
                      "%s: the file is truncated: its header ends at byte %" PRIu64
                      ", but it has only %zu bytes",
                      file->path, claimed + sizeof claimed, file->size);
  *length = (size_t)claimed;
  return INGOT_OK;
}

/* ---- The data ---- */

static int compare_names(const void* a, const void* b) {
  return strcmp(((const ingot_stored_tensor*)a)->name, ((const ingot_stored_tensor*)b)->name);
}

static int compare_offsets(const void* a, const void* b) {
  const ingot_stored_tensor* x = a;
  const ingot_stored_tensor* y = b;
  if (x->begin != y->begin)
    return x->begin < y->begin ? -1 : 1;
  return (x->end > y->end) - (x->end < y->end);
}

static void sort_tensors(ingot_safetensors_index* index, int (*compare)(const void*, const void*)) {
  if (index->count > 0)
    qsort(index->tensors, index->count, sizeof *index->tensors, compare);
}

static ingot_status check_size(const char* path, const ingot_stored_tensor* tensor) {
  if (tensor->dtype == 0 || tensor->rank > INGOT_MAX_RANK)
    return INGOT_OK;
  size_t bytes = 0;
  if (ingot_internal_dense_bytes(tensor->dtype, tensor->rank, tensor->shape, &bytes) &&
      (int64_t)bytes == tensor->end - tensor->begin)
    return INGOT_OK;
  return INGOT_FAIL(INGOT_BAD_FILE, "%s: tensor '%s' has %" PRId64 " bytes, which do not fit %s %s",
                    path, tensor->name, tensor->end - tensor->begin,
                    ingot_dtype_name(tensor->dtype),
                    ingot_internal_shape_text(tensor->rank, tensor->shape).text);
}

static ingot_status check_offsets(const ingot_input_file* file, ingot_safetensors_index* index) {
  const int64_t available = file->bytes + file->size - index->data;
  sort_tensors(index, compare_offsets);
  int64_t position = 0;
  for (size_t i = 0; i < index->count; i++) {
    const ingot_stored_tensor* tensor = &index->tensors[i];
    INGOT_TRY(check_size(file->path, tensor));
    if (tensor->begin != position)
      return INGOT_FAIL(INGOT_BAD_FILE, "%s: tensor '%s' %s the data before it", file->path,
                        tensor->name, tensor->begin < position ? "overlaps" : "leaves a gap after");
    if (tensor->end > available)
      return INGOT_FAIL(INGOT_BAD_FILE,
                        "%s: the file is truncated: tensor '%s' has only %" PRId64
                        " of its %" PRId64 " bytes",
                        file->path, tensor->name, available - position, tensor->end - position);
    position = tensor->end;
  }
  if (position != available)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: %" PRId64 " bytes follow the last tensor", file->path,
                      available - position);
  return INGOT_OK;
}

static ingot_status parse(const ingot_input_file* file, ingot_safetensors_index* index,
                          ingot_safetensors_index* formats) {
  size_t length = 0;
  INGOT_TRY(read_header_length(file, &length));
  index->data = file->bytes + sizeof(uint64_t) + length;
  INGOT_TRY(read_header(file, length, index, formats));
  INGOT_TRY(check_offsets(file, index));

  sort_tensors(index, compare_names);
  for (size_t i = 1; i < index->count; i++)
    if (compare_names(&index->tensors[i - 1], &index->tensors[i]) == 0)
      return INGOT_FAIL(INGOT_BAD_FILE, "%s: tensor '%s' appears twice", file->path,
                        index->tensors[i].name);

  sort_tensors(formats, compare_names);
  for (size_t i = 0; i < index->count; i++) {
    const ingot_stored_tensor* named = ingot_safetensors_find(formats, index->tensors[i].name);
    index->tensors[i].storage = named ? named->storage : NULL;
  }
  return INGOT_OK;
}

ingot_status ingot_safetensors_parse(const ingot_input_file* file, ingot_safetensors_index* index) {
  *index = (ingot_safetensors_index){0};
  ingot_safetensors_index formats = {0};
  const ingot_status status = parse(file, index, &formats);
  ingot_safetensors_free(&formats);
  return status;
}

void ingot_safetensors_free(ingot_safetensors_index* index) {
  free(index->tensors);
  free(index->strings);
  *index = (ingot_safetensors_index){0};
}

const ingot_stored_tensor* ingot_safetensors_find(const ingot_safetensors_index* index,
                                                  const char* name) {
  if (index->count == 0)
    return NULL;
  const ingot_stored_tensor key = {.name = name};
  return bsearch(&key, index->tensors, index->count, sizeof key, compare_names);
}
