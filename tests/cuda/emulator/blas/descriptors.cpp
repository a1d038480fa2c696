#include "tests/cuda/emulator/blas/descriptors.h"

#include <bit>

using namespace ingot::emulator;

namespace {

template <class T, class Opaque>
cublasStatus_t initialize(Opaque* opaque, std::size_t size, const T& value) {
  return blas_entry([&] {
    expect(opaque, "a descriptor is null");
    expect(size >= sizeof *opaque, "a descriptor is too small", CUBLAS_STATUS_ALLOC_FAILED);
    wrap(value, opaque);
  });
}

/// Each field has the type that the header gives its attribute.
template <class T>
void assign(T& field, const void* value, std::size_t size) {
  expect(value && size == sizeof field, "an attribute's value is null or has the wrong size");
  std::memcpy(&field, value, size);
}

void expect_emulated(bool condition) {
  expect(condition, "the attribute or its value is not emulated", CUBLAS_STATUS_NOT_SUPPORTED);
}

} // namespace

cublasStatus_t cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t opaque, size_t size,
                                               cublasComputeType_t compute_type,
                                               cudaDataType_t scale_type) {
  return initialize(opaque, size, Multiplication{compute_type, scale_type});
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t opaque,
                                              cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t size) {
  return blas_entry([&] {
    auto multiplication = unwrap<Multiplication>(opaque);
    bool is_a = attribute == CUBLASLT_MATMUL_DESC_TRANSA;
    expect_emulated(is_a || attribute == CUBLASLT_MATMUL_DESC_TRANSB);
    std::int32_t& field = is_a ? multiplication.transpose_a : multiplication.transpose_b;
    assign(field, value, size);
    expect(field >= CUBLAS_OP_N && field <= CUBLAS_OP_C, "not a cublasOperation_t");
    wrap(multiplication, opaque);
  });
}

cublasStatus_t cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t opaque, size_t size,
                                                 cudaDataType type, uint64_t rows, uint64_t columns,
                                                 int64_t leading) {
  return initialize(opaque, size,
                    Layout{.type = type, .rows = rows, .columns = columns, .leading = leading});
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t opaque,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                const void* value, size_t size) {
  return blas_entry([&] {
    auto layout = unwrap<Layout>(opaque);
    if (attribute == CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) {
      assign(layout.batch_count, value, size);
    } else if (attribute == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) {
      assign(layout.batch_stride, value, size);
    } else {
      expect_emulated(attribute == CUBLASLT_MATRIX_LAYOUT_ORDER);
      assign(layout.order, value, size);
      expect_emulated(layout.order == CUBLASLT_ORDER_COL || layout.order == CUBLASLT_ORDER_ROW);
    }
    wrap(layout, opaque);
  });
}

cublasStatus_t cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t opaque,
                                                     size_t size) {
  return initialize(opaque, size, Preference{});
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t opaque,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    const void* value, size_t size) {
  return blas_entry([&] {
    auto preference = unwrap<Preference>(opaque);
    if (attribute == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES) {
      assign(preference.workspace_bytes, value, size);
    } else if (attribute == CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK) {
      uint32_t schemes = 0; // no sum is split here
      assign(schemes, value, size);
    } else {
      unsigned matrix = attribute - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES;
      expect_emulated(matrix < preference.alignments.size());
      assign(preference.alignments[matrix], value, size);
      expect(std::has_single_bit(preference.alignments[matrix]), "an alignment is no power of 2");
    }
    wrap(preference, opaque);
  });
}
