/* Converts between DLTensor and ingot_tensor. */
#include "runtime/dlpack/convert.h"

#include "runtime/core/internal.h"
#include "runtime/core/structs.h"

#include <inttypes.h>

/* kDLBool, which the headers before 0.8 lack. */
enum { BOOL_CODE = 6 };

static const uint8_t codes[] = {
    [INGOT_BOOL] = BOOL_CODE, [INGOT_I8] = kDLInt,      [INGOT_I16] = kDLInt,
    [INGOT_I32] = kDLInt,     [INGOT_I64] = kDLInt,     [INGOT_U8] = kDLUInt,
    [INGOT_U16] = kDLUInt,    [INGOT_U32] = kDLUInt,    [INGOT_U64] = kDLUInt,
    [INGOT_F16] = kDLFloat,   [INGOT_BF16] = kDLBfloat, [INGOT_F32] = kDLFloat,
    [INGOT_F64] = kDLFloat,
};

static const struct {
  DLDeviceType type;
  const char* name;
} devices[] = {
    [INGOT_DEVICE_HOST] = {kDLCPU, "the host"},
    [INGOT_DEVICE_OPENCL] = {kDLOpenCL, "OpenCL"},
    [INGOT_DEVICE_CUDA] = {kDLCUDA, "CUDA"},
};

const char* ingot_dlpack_device_name(int32_t device) { return devices[device].name; }

void ingot_dlpack_blame(const ingot_dlpack_subject* subject) {
  ingot_internal_set_error("%s: %s '%s' ", subject->user, subject->role, subject->name);
}

static ingot_status read_device(const ingot_dlpack_subject* subject, DLDeviceType type,
                                int32_t* device) {
  if (type == kDLCPU || type == kDLCUDAHost || type == kDLROCMHost)
    *device = INGOT_DEVICE_HOST;
  else if (type == kDLCUDA || type == kDLCUDAManaged)
    *device = INGOT_DEVICE_CUDA;
  else if (type == kDLOpenCL)
    *device = INGOT_DEVICE_OPENCL;
  else
    return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, subject,
                              "has DLPack's device type %d, which is not the host, CUDA or OpenCL",
                              (int)type);
  return INGOT_OK;
}

static ingot_status read_type(const ingot_dlpack_subject* subject, DLDataType type,
                              ingot_tensor* tensor) {
  for (ingot_dtype dtype = INGOT_BOOL; (size_t)dtype < sizeof codes; dtype++) {
    if (codes[dtype] == type.code && ingot_dtype_bytes(dtype) * 8 == type.bits) {
      tensor->dtype = dtype;
      return INGOT_OK;
    }
  }
  static const char* const kinds[] = {"int",    "uint",    "float", "handle",
                                      "bfloat", "complex", "bool"};
  if (type.code < sizeof kinds / sizeof kinds[0])
    return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, subject, "is %s%d, a type that Ingot lacks",
                              kinds[type.code], type.bits);
  return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, subject,
                            "has DLPack's type code %d with %d bits, a type that Ingot lacks",
                            type.code, type.bits);
}

static ingot_status read_shape(const ingot_dlpack_subject* subject, const DLTensor* source,
                               ingot_tensor* tensor, size_t* bytes) {
  const uint16_t lanes = source->dtype.lanes;
  if (lanes == 0)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "has 0 lanes; a plain type has 1");
  if (source->ndim < 0)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "has rank %d", source->ndim);
  tensor->rank = (int64_t)source->ndim + (lanes > 1);
  if (tensor->rank > INGOT_MAX_RANK)
    return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, subject,
                              "has rank %" PRId64 "%s, above the limit of %d", tensor->rank,
                              lanes > 1 ? " with its lanes" : "", INGOT_MAX_RANK);
  if (source->ndim > 0 && !source->shape)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "has a null shape");
  for (int64_t axis = 0; axis < tensor->rank; axis++)
    tensor->shape[axis] = axis < source->ndim ? source->shape[axis] : lanes;
  if (!ingot_internal_dense_bytes(tensor->dtype, tensor->rank, tensor->shape, bytes))
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "has the impossible shape %s",
                              ingot_internal_shape_text(tensor->rank, tensor->shape).text);
  return INGOT_OK;
}

/* The shape has passed ingot_internal_dense_bytes(), so nothing overflows. */
static void fill_dense_strides(int64_t rank, const int64_t* shape, int64_t* strides) {
  int64_t stride = 1;
  for (int64_t axis = rank - 1; axis >= 0; axis--) {
    strides[axis] = stride;
    stride *= shape[axis] == 0 ? 1 : shape[axis];
  }
}

static ingot_status check_strides(const ingot_dlpack_subject* subject, const DLTensor* source) {
  int64_t dense[INGOT_MAX_RANK];
  fill_dense_strides(source->ndim, source->shape, dense);
  for (int axis = 0; source->strides && axis < source->ndim; axis++)
    if (source->shape[axis] != 1 && source->strides[axis] != dense[axis])
      return INGOT_FAIL_SUBJECT(
          INGOT_UNSUPPORTED, subject,
          "has strides %s, but must be dense and in row-major order, with strides %s; pass a "
          "contiguous copy",
          ingot_internal_shape_text(source->ndim, source->strides).text,
          ingot_internal_shape_text(source->ndim, dense).text);
  return INGOT_OK;
}

static ingot_status find_data(const ingot_dlpack_subject* subject, const DLTensor* source,
                              size_t bytes, ingot_tensor* tensor) {
  const uint64_t offset = source->byte_offset;
  if (!source->data)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "has null data, but is not empty");
  if (offset != 0 && source->device.device_type == kDLOpenCL)
    return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, subject,
                              "starts at byte %" PRIu64 " of an OpenCL buffer; pass a sub-buffer",
                              offset);
  uintptr_t end = 0;
  if (__builtin_add_overflow((uintptr_t)source->data, offset, &end) ||
      __builtin_add_overflow(end, bytes, &end))
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject,
                              "would end beyond all memory, with its byte_offset of %" PRIu64,
                              offset);
  tensor->data = (char*)source->data + offset;
  const size_t alignment = ingot_dtype_bytes(tensor->dtype);
  if ((uintptr_t)tensor->data % alignment != 0)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject,
                              "must be aligned to %zu bytes, but is at %p", alignment,
                              tensor->data);
  return INGOT_OK;
}

ingot_status ingot_dlpack_view(const ingot_dlpack_subject* subject, const DLTensor* source,
                               ingot_tensor* tensor, int32_t* device) {
  *tensor = (ingot_tensor)INGOT_INIT(ingot_tensor);
  if (!source)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "is null");
  size_t bytes = 0;
  INGOT_TRY(read_device(subject, source->device.device_type, device));
  INGOT_TRY(read_type(subject, source->dtype, tensor));
  INGOT_TRY(read_shape(subject, source, tensor, &bytes));
  if (bytes == 0)
    return INGOT_OK;
  INGOT_TRY(check_strides(subject, source));
  return find_data(subject, source, bytes, tensor);
}

ingot_status ingot_tensor_from_dlpack(const DLTensor* source, ingot_tensor* tensor,
                                      int32_t* device) {
  INGOT_REQUIRE(tensor);
  const ingot_dlpack_subject subject = {__func__, "tensor", "source"};
  ingot_tensor view;
  int32_t place = INGOT_DEVICE_HOST;
  INGOT_TRY(ingot_dlpack_view(&subject, source, &view, &place));
  if (!device && place != INGOT_DEVICE_HOST)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, &subject, "must be on the host, but is on %s",
                              devices[place].name);
  INGOT_TRY(ingot_write_struct(INGOT_FIELDS_THROUGH(ingot_tensor, data), &view, tensor));
  if (device)
    *device = place;
  return INGOT_OK;
}

ingot_status ingot_tensor_to_dlpack(const ingot_tensor* tensor, int32_t device, int32_t device_id,
                                    int64_t strides[INGOT_MAX_RANK], DLTensor* view) {
  INGOT_REQUIRE(tensor);
  INGOT_REQUIRE(strides);
  INGOT_REQUIRE(view);
  size_t unused = 0;
  INGOT_TRY(ingot_internal_tensor_stride(tensor, 1, &unused));
  INGOT_TRY(ingot_internal_check_tensor(tensor, __func__, &unused));
  if (device < 0 || (size_t)device >= sizeof devices / sizeof devices[0] || device_id < 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "%s: there is no device %" PRId32 " with the id %" PRId32, __func__, device,
                      device_id);
  fill_dense_strides(tensor->rank, tensor->shape, strides);
  *view = (DLTensor){
      .data = tensor->data,
      .device = {devices[device].type, device_id},
      .ndim = (int)tensor->rank,
      .dtype = {codes[tensor->dtype], (uint8_t)(ingot_dtype_bytes(tensor->dtype) * 8), 1},
      .shape = (int64_t*)tensor->shape,
      .strides = strides};
  return INGOT_OK;
}
