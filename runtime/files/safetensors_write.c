#include "runtime/files/safetensors.h"

#include "runtime/files/internal.h"
#include "runtime/files/io_error.h"
#include "runtime/files/json.h"

#include <ingot/files.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The header is formatted twice: to measure it, while `bytes` is null, and to fill them. */
typedef struct text {
  char* bytes;
  size_t capacity;
  size_t length;
} text;

__attribute__((format(printf, 2, 3))) static void append(text* text, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text->length +=
      (size_t)vsnprintf(text->bytes ? text->bytes + text->length : NULL,
                        text->bytes ? text->capacity - text->length : 0, format, arguments);
  va_end(arguments);
}

static void append_escaped(text* text, const char* name) {
  char spelling[8];
  for (const char* c = name; *c != '\0'; c++)
    append(text, "%s", ingot_json_escape(*c, spelling));
}

static void format_header(text* text, const ingot_tensor_to_store* tensors, size_t count) {
  /* Hugging Face's loaders insist on a format that they know. */
  append(text,
         "{\"" INGOT_METADATA_KEY "\":{\"format\":\"pt\",\"" INGOT_WEIGHTS_VERSION_KEY "\":\"%d\"",
         INGOT_WEIGHTS_VERSION);
  for (size_t i = 0; i < count; i++) {
    if (!tensors[i].storage)
      continue;
    append(text, ",\"" INGOT_STORAGE_KEY);
    append_escaped(text, tensors[i].name);
    append(text, "\":\"%s\"", tensors[i].storage);
  }
  append(text, "}");
  uint64_t offset = 0;
  for (size_t i = 0; i < count; i++) {
    const ingot_tensor* tensor = &tensors[i].tensor;
    append(text, ",\"");
    append_escaped(text, tensors[i].name);
    append(text, "\":{\"dtype\":\"%s\",\"shape\":%s,\"data_offsets\":[%" PRIu64 ",%" PRIu64 "]}",
           ingot_safetensors_dtype_name(tensor->dtype),
           ingot_internal_shape_text(tensor->rank, tensor->shape).text, offset,
           offset + tensors[i].bytes);
    offset += tensors[i].bytes;
  }
  append(text, "}");
  while (text->length % sizeof(uint64_t) != 0)
    append(text, " ");
}

static int compare_names(const void* a, const void* b) {
  return strcmp(((const ingot_tensor_to_store*)a)->name, ((const ingot_tensor_to_store*)b)->name);
}

/* With the widest elements first, every tensor is aligned although the format allows no padding. */
static int compare_file_order(const void* a, const void* b) {
  const size_t x = ingot_dtype_bytes(((const ingot_tensor_to_store*)a)->tensor.dtype);
  const size_t y = ingot_dtype_bytes(((const ingot_tensor_to_store*)b)->tensor.dtype);
  if (x != y)
    return x > y ? -1 : 1;
  return compare_names(a, b);
}

static ingot_status check_names(const char* path, ingot_tensor_to_store* tensors, size_t count) {
  qsort(tensors, count, sizeof *tensors, compare_names);
  for (size_t i = 0; i < count; i++) {
    const char* name = tensors[i].name;
    if (i > 0 && strcmp(name, tensors[i - 1].name) == 0)
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: two tensors are named '%s'", path, name);
    if (strcmp(name, INGOT_METADATA_KEY) == 0)
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the name '%s' is reserved", path, name);
    if (!ingot_is_utf8(name, strlen(name)))
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the name '%s' is not UTF-8", path, name);
  }
  return INGOT_OK;
}

ingot_status ingot_safetensors_write_header(ingot_output_file* file, const char* path,
                                            ingot_tensor_to_store* tensors, size_t count) {
  INGOT_TRY(check_names(path, tensors, count));
  qsort(tensors, count, sizeof *tensors, compare_file_order);

  text header = {0};
  format_header(&header, tensors, count);
  const uint64_t length = header.length;
  if (length > INGOT_SAFETENSORS_MAX_HEADER)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: the header would have %" PRIu64 " bytes; the limit is %d", path, length,
                      INGOT_SAFETENSORS_MAX_HEADER);
  header = (text){.bytes = malloc(header.length + 1), .capacity = header.length + 1};
  if (!header.bytes)
    return ingot_fail_io(path, "write", ENOMEM);
  format_header(&header, tensors, count);
  ingot_output_write(file, &length, sizeof length);
  ingot_output_write(file, header.bytes, header.length);
  free(header.bytes);
  return INGOT_OK;
}

static ingot_status gather(const char* const* names, const ingot_tensor* tensors, size_t stride,
                           int32_t count, ingot_tensor_to_store* list) {
  for (int32_t i = 0; i < count; i++) {
    if (!names || !names[i])
      return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the name of tensor %" PRId32 " is null", i);
    list[i].name = names[i];
    list[i].tensor = *ingot_tensor_at(tensors, stride, i);
    INGOT_TRY(ingot_internal_check_tensor(&list[i].tensor, names[i], &list[i].bytes));
  }
  return INGOT_OK;
}

static ingot_status stage(const char* path, ingot_tensor_to_store* list, size_t count,
                          ingot_output_file** file) {
  INGOT_TRY(ingot_output_open(path, file));
  INGOT_TRY(ingot_safetensors_write_header(*file, path, list, count));
  for (size_t i = 0; i < count; i++)
    ingot_output_write(*file, list[i].tensor.data, list[i].bytes);
  return ingot_output_finish(*file);
}

ingot_status ingot_safetensors_stage(const char* path, const char* const* names,
                                     const ingot_tensor* tensors, int32_t count,
                                     ingot_output_file** file) {
  INGOT_REQUIRE(path);
  size_t stride = 0;
  INGOT_TRY(ingot_internal_tensor_stride(tensors, count, &stride));
  ingot_tensor_to_store* list = calloc((size_t)count + 1, sizeof *list);
  if (!list)
    return ingot_fail_io(path, "write", ENOMEM);
  ingot_status status = gather(names, tensors, stride, count, list);
  if (status == INGOT_OK)
    status = stage(path, list, (size_t)count, file);
  free(list);
  return status;
}

ingot_status ingot_safetensors_write(const char* path, const char* const* names,
                                     const ingot_tensor* tensors, int32_t count) {
  ingot_output_file* file = NULL;
  const ingot_status status = ingot_safetensors_stage(path, names, tensors, count, &file);
  return ingot_output_conclude(file, status);
}
