/* Element types, and the checks and arithmetic that every use of a tensor shares. */
#include "runtime/core/internal.h"
#include "runtime/core/structs.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
  char name[7];
  uint8_t bytes;
} dtypes[] = {
    [INGOT_BOOL] = {"bool", 1}, [INGOT_I8] = {"i8", 1},     [INGOT_I16] = {"i16", 2},
    [INGOT_I32] = {"i32", 4},   [INGOT_I64] = {"i64", 8},   [INGOT_U8] = {"u8", 1},
    [INGOT_U16] = {"u16", 2},   [INGOT_U32] = {"u32", 4},   [INGOT_U64] = {"u64", 8},
    [INGOT_F16] = {"f16", 2},   [INGOT_BF16] = {"bf16", 2}, [INGOT_F32] = {"f32", 4},
    [INGOT_F64] = {"f64", 8},
};

static bool is_known(ingot_dtype dtype) {
  return dtype > 0 && (size_t)dtype < sizeof dtypes / sizeof dtypes[0];
}

const char* ingot_dtype_name(ingot_dtype dtype) {
  return is_known(dtype) ? dtypes[dtype].name : "unknown";
}

size_t ingot_dtype_bytes(ingot_dtype dtype) { return is_known(dtype) ? dtypes[dtype].bytes : 0; }

ingot_shape_text ingot_internal_shape_text(int64_t rank, const int64_t* shape) {
  ingot_shape_text result = {"["};
  size_t length = 1;
  for (int64_t axis = 0; axis < rank; axis++)
    length += (size_t)snprintf(result.text + length, sizeof result.text - length, "%s%" PRId64,
                               axis == 0 ? "" : ", ", shape[axis]);
  result.text[length] = ']';
  return result;
}

bool ingot_internal_dense_bytes(ingot_dtype dtype, int64_t rank, const int64_t* shape,
                                size_t* bytes) {
  /* As in NumPy, the other extents of an empty tensor must still have a product that fits. */
  ptrdiff_t product = (ptrdiff_t)ingot_dtype_bytes(dtype);
  bool is_empty = false;
  for (int64_t axis = 0; axis < rank; axis++) {
    if (shape[axis] == 0)
      is_empty = true;
    else if (shape[axis] < 0 || __builtin_mul_overflow(product, shape[axis], &product))
      return false;
  }
  *bytes = is_empty ? 0 : (size_t)product;
  return true;
}

ingot_status ingot_internal_tensor_stride(const ingot_tensor* tensors, int32_t count,
                                          size_t* stride) {
  return ingot_check_structs(INGOT_FIELDS_THROUGH(ingot_tensor, data), tensors, count, stride);
}

ingot_status ingot_internal_check_tensor(const ingot_tensor* tensor, const char* name,
                                         size_t* bytes) {
  if (!is_known(tensor->dtype))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the tensor for '%s' has the unknown type %" PRId32,
                      name, tensor->dtype);
  if (tensor->rank < 0 || tensor->rank > INGOT_MAX_RANK)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "the tensor for '%s' has rank %" PRId64 ", outside 0..%d", name, tensor->rank,
                      INGOT_MAX_RANK);
  if (!ingot_internal_dense_bytes(tensor->dtype, tensor->rank, tensor->shape, bytes))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the tensor for '%s' has the impossible shape %s",
                      name, ingot_internal_shape_text(tensor->rank, tensor->shape).text);
  if (*bytes != 0 && !tensor->data)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the tensor for '%s' has null data", name);
  return INGOT_OK;
}
