/* Products through cuBLASLt, where it is installed.
 *
 * Its matrices are column-major, so a row-major c = a b is computed as its transpose, b' a'. */
#include "runtime/gpu/cuda/cuda.h"

#include <pthread.h>

/* What NVIDIA recommends for Hopper. Earlier devices need less. */
enum { WORKSPACE_BYTES = 32 << 20 };

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define DECLARE(name, parameters) cublasStatus_t(*name) parameters;
static struct {
  INGOT_CUBLAS_FUNCTIONS(DECLARE)
} lt;
static bool is_loaded;

static void load(void) {
#define IMPORT(name, parameters) {#name, (void*)&lt.name},
  const ingot_import imports[] = {INGOT_CUBLAS_FUNCTIONS(IMPORT)};
  const char* const files[] = {"libcublasLt.so.13", "libcublasLt.so.12", NULL};
  char problem[256];
  is_loaded = ingot_import_library(files, imports, sizeof imports / sizeof *imports, problem);
}

ingot_status ingot_cuda_start_blas(ingot_session* session) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  ingot_cuda_session* own = session->native;
  cublasLtHandle_t handle = NULL;
  if (!is_loaded || lt.cublasLtCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    return INGOT_OK;
  own->blas = handle;
  return ingot_device_allocate(session->device, WORKSPACE_BYTES, "workspace of cuBLASLt",
                               &own->blas_workspace);
}

void ingot_cuda_stop_blas(ingot_session* session) {
  ingot_cuda_session* own = session->native;
  if (own->blas)
    lt.cublasLtDestroy(own->blas);
  if (own->blas_workspace)
    session->device->driver->release(own->blas_workspace);
}

static cudaDataType_t data_type(int64_t dtype) {
  switch (dtype) {
  case INGOT_F16:
    return CUDA_R_16F;
  case INGOT_BF16:
    return CUDA_R_16BF;
  case INGOT_F64:
    return CUDA_R_64F;
  default:
    return CUDA_R_32F;
  }
}

/* The transpose of a matrix of the product, as cuBLASLt sees it. */
typedef struct operand {
  cublasLtMatrixLayoutOpaque_t layout;
  void* data;
  int32_t operation;
  uint32_t alignment;
} operand;

#define SUCCEEDS(call) (lt.call == CUBLAS_STATUS_SUCCESS)

static bool describe(const ingot_abi_matrix* matrix, int64_t rows, int64_t columns, int32_t batch,
                     ingot_address address, operand* result) {
  const int64_t along = matrix->is_row_major ? columns : rows;
  const int64_t across = matrix->is_row_major ? rows : columns;
  int64_t leading = matrix->is_row_major ? matrix->row_stride : matrix->column_stride;
  if (across == 1 && leading < along)
    leading = along;
  if (leading < along || leading > INT32_MAX || along > INT32_MAX || across > INT32_MAX)
    return false;

  const CUdeviceptr pointer = ingot_cuda_pointer(address);
  const uint64_t element = ingot_dtype_bytes((ingot_dtype)matrix->dtype);
  const uint64_t strides = (uint64_t)(leading | (batch > 1 ? matrix->matrix_stride : 0));
  const uint64_t bits = pointer | (strides * element) | 256;
  result->alignment = (uint32_t)(bits & -bits);
  result->data = (void*)(uintptr_t)pointer; /* NOLINT(performance-no-int-to-ptr) */
  result->operation = matrix->is_row_major ? CUBLAS_OP_N : CUBLAS_OP_T;
  cublasLtMatrixLayoutOpaque_t* layout = &result->layout;
  return SUCCEEDS(cublasLtMatrixLayoutInit_internal(layout, sizeof *layout,
                                                    data_type(matrix->dtype), (uint64_t)along,
                                                    (uint64_t)across, leading)) &&
         SUCCEEDS(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
                                                   &batch, sizeof batch)) &&
         SUCCEEDS(cublasLtMatrixLayoutSetAttribute(layout,
                                                   CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                                   &matrix->matrix_stride, sizeof(int64_t)));
}

static bool describe_operation(const ingot_abi_product* product, const operand* first,
                               const operand* second, cublasLtMatmulDescOpaque_t* operation) {
  const bool is_double = product->a.dtype == INGOT_F64;
  cublasComputeType_t compute = is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
  if (product->a.dtype == INGOT_F32 && product->allows_tf32)
    compute = CUBLAS_COMPUTE_32F_FAST_TF32;
  return SUCCEEDS(cublasLtMatmulDescInit_internal(operation, sizeof *operation, compute,
                                                  is_double ? CUDA_R_64F : CUDA_R_32F)) &&
         SUCCEEDS(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_TRANSA,
                                                 &first->operation, sizeof(int32_t))) &&
         SUCCEEDS(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_TRANSB,
                                                 &second->operation, sizeof(int32_t)));
}

static bool state_preference(const operand* first, const operand* second, const operand* result,
                             cublasLtMatmulPreferenceOpaque_t* preference) {
  const uint64_t workspace = WORKSPACE_BYTES;
  const uint32_t words[][2] = {
      /* The parts of a split sum must not be rounded to the result's type. */
      {CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, first->alignment},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, second->alignment},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, result->alignment},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, result->alignment}};
  bool succeeded =
      SUCCEEDS(cublasLtMatmulPreferenceInit_internal(preference, sizeof *preference)) &&
      SUCCEEDS(cublasLtMatmulPreferenceSetAttribute(
          preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace, sizeof workspace));
  for (size_t i = 0; succeeded && i < sizeof words / sizeof *words; i++)
    succeeded = SUCCEEDS(cublasLtMatmulPreferenceSetAttribute(preference, words[i][0], &words[i][1],
                                                              sizeof(uint32_t)));
  return succeeded;
}

bool ingot_cuda_multiply(ingot_session* session, const ingot_abi_product* product,
                         const ingot_address* matrices) {
  ingot_cuda_session* own = session->native;
  if (!own->blas || product->batch <= 0 || product->batch > INT32_MAX || product->m <= 0 ||
      product->n <= 0 || product->k <= 0)
    return false;
  const int32_t batch = (int32_t)product->batch;
  operand a;
  operand b;
  operand c;
  cublasLtMatmulDescOpaque_t operation;
  cublasLtMatmulPreferenceOpaque_t preference;
  cublasLtMatmulHeuristicResult_t best;
  int found = 0;
  if (!describe(&product->a, product->m, product->k, batch, matrices[0], &a) ||
      !describe(&product->b, product->k, product->n, batch, matrices[1], &b) ||
      !describe(&product->c, product->m, product->n, batch, matrices[2], &c) ||
      !describe_operation(product, &b, &a, &operation) ||
      !state_preference(&b, &a, &c, &preference) ||
      !SUCCEEDS(cublasLtMatmulAlgoGetHeuristic(own->blas, &operation, &b.layout, &a.layout,
                                               &c.layout, &c.layout, &preference, 1, &best,
                                               &found)) ||
      found == 0)
    return false;

  static const float singles[] = {1, 0};
  static const double doubles[] = {1, 0};
  const bool is_double = product->a.dtype == INGOT_F64;
  const void* one = is_double ? (const void*)&doubles[0] : &singles[0];
  const void* zero = is_double ? (const void*)&doubles[1] : &singles[1];
  return SUCCEEDS(cublasLtMatmul(own->blas, &operation, one, b.data, &b.layout, a.data, &a.layout,
                                 zero, c.data, &c.layout, c.data, &c.layout, (const void*)&best,
                                 own->blas_workspace, WORKSPACE_BYTES, session->queue));
}
