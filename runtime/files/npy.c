/* Reads and writes the data of .npy files. */
#include "runtime/files/internal.h"
#include "runtime/files/io_error.h"
#include "runtime/files/npy_header.h"

#include <ingot/files.h>

#include <stdlib.h>

/* Visits the elements in row-major order, keeping track of where column-major order has each. */
static void copy_transposed(const ingot_npy_header* header, size_t width, char* to) {
  size_t strides[INGOT_MAX_RANK] = {width};
  for (int64_t axis = 1; axis < header->rank; axis++)
    strides[axis] = strides[axis - 1] * (size_t)header->shape[axis - 1];

  int64_t index[INGOT_MAX_RANK] = {0};
  size_t source = 0;
  for (size_t target = 0; target < header->data_bytes; target += width) {
    memcpy(to + target, header->data + source, width);
    for (int64_t axis = header->rank - 1; axis >= 0; axis--) {
      source += strides[axis];
      if (++index[axis] < header->shape[axis])
        break;
      source -= strides[axis] * (size_t)index[axis];
      index[axis] = 0;
    }
  }
}

void ingot_swap_bytes(char* data, size_t bytes, size_t width) {
  for (size_t start = 0; start < bytes; start += width) {
    for (size_t low = start, high = start + width - 1; low < high; low++, high--) {
      const char byte = data[low];
      data[low] = data[high];
      data[high] = byte;
    }
  }
}

ingot_status ingot_npy_decode(const ingot_input_file* file, ingot_tensor* tensor) {
  ingot_npy_header header;
  INGOT_TRY(ingot_npy_parse_header(file, &header));
  char* data = NULL;
  if (header.data_bytes != 0) {
    data = malloc(header.data_bytes);
    if (!data)
      return ingot_fail_io(file->path, "read", ENOMEM);
    const size_t width = ingot_dtype_bytes(header.dtype);
    if (header.is_fortran_order)
      copy_transposed(&header, width, data);
    else
      memcpy(data, header.data, header.data_bytes);
    if (header.is_big_endian)
      ingot_swap_bytes(data, header.data_bytes, width);
  }
  tensor->dtype = header.dtype;
  tensor->rank = header.rank;
  memcpy(tensor->shape, header.shape, sizeof header.shape);
  tensor->data = data;
  return INGOT_OK;
}

ingot_status ingot_npy_read(const char* path, ingot_tensor* tensor) {
  INGOT_REQUIRE(path);
  INGOT_REQUIRE(tensor);
  size_t stride = 0;
  INGOT_TRY(ingot_internal_tensor_stride(tensor, 1, &stride));
  ingot_input_file file;
  INGOT_TRY(ingot_input_open(path, &file));
  const ingot_status status = ingot_npy_decode(&file, tensor);
  ingot_input_close(&file);
  return status;
}

void ingot_npy_free(ingot_tensor* tensor) {
  if (!tensor)
    return;
  free(tensor->data);
  tensor->data = NULL;
}

ingot_status ingot_npy_stage(const char* path, const ingot_tensor* tensor,
                             ingot_output_file** file) {
  *file = NULL;
  size_t stride = 0;
  size_t bytes = 0;
  ingot_npy_header_text header;
  INGOT_TRY(ingot_internal_tensor_stride(tensor, 1, &stride));
  INGOT_TRY(ingot_internal_check_tensor(tensor, path, &bytes));
  INGOT_TRY(ingot_npy_format_header(path, tensor, &header));
  INGOT_TRY(ingot_output_open(path, file));
  ingot_output_write(*file, header.bytes, header.size);
  ingot_output_write(*file, tensor->data, bytes);
  return ingot_output_finish(*file);
}

ingot_status ingot_npy_write(const char* path, const ingot_tensor* tensor) {
  INGOT_REQUIRE(path);
  INGOT_REQUIRE(tensor);
  ingot_output_file* file = NULL;
  const ingot_status status = ingot_npy_stage(path, tensor, &file);
  return ingot_output_conclude(file, status);
}
