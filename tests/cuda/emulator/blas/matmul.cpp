// D = alpha * op(A) * op(B) + beta * C: checking it, choosing an algorithm, and running it.
#include "tests/cuda/emulator/blas/descriptors.h"
#include "tests/cuda/emulator/driver/state.h"

using namespace ingot::emulator;

// cublasLt.h declares this, and leaves its contents to the library.
struct cublasLtContext {
  CUcontext context;
};

namespace {

constexpr cublasStatus_t not_supported = CUBLAS_STATUS_NOT_SUPPORTED;
constexpr std::size_t workspace_alignment = 256;

/// Guarded by the driver's lock, and like the driver never destroyed.
Handles<cublasLtContext>& handles() {
  static auto* instance = new Handles<cublasLtContext>;
  return *instance;
}

void expect_handle(cublasLtHandle_t handle) {
  CUresult result = entry([&] { require(handles().at(handle).context == &current_context()); });
  expect(result == CUDA_SUCCESS, "the handle is not one of the current context",
         CUBLAS_STATUS_NOT_INITIALIZED);
}

/// A batch of matrices as the product sees it, after any transposition. Strides count elements.
struct Matrix {
  Layout layout;
  Format format;
  std::int64_t rows, columns, row_stride, column_stride;
  CUdeviceptr address = 0;

  Matrix(cublasLtMatrixLayout_t opaque, bool transposed) : layout(unwrap<Layout>(opaque)) {
    static const std::map<cudaDataType, Format> formats{
        {CUDA_R_16F, f16}, {CUDA_R_16BF, bf16}, {CUDA_R_32F, f32}, {CUDA_R_64F, f64}};
    expect(formats.contains(layout.type), "the data type is not emulated", not_supported);
    expect(std::min(layout.rows, layout.columns) > 0, "a matrix is empty", not_supported);
    expect(std::max(layout.rows, layout.columns) <= INT32_MAX && layout.leading <= INT32_MAX,
           "an extent does not fit 32 bits", not_supported);
    format = formats.at(layout.type);
    rows = layout.rows;
    columns = layout.columns;
    bool by_rows = layout.order == CUBLASLT_ORDER_ROW;
    expect(layout.leading >= (by_rows ? columns : rows), "a leading dimension is too small");
    row_stride = by_rows ? layout.leading : 1;
    column_stride = by_rows ? 1 : layout.leading;
    if (transposed) {
      std::swap(rows, columns);
      std::swap(row_stride, column_stride);
    }
  }

  std::uint32_t element_size() const { return format.bits() / 8; }

  /// Calls visit(bytes, position) for each element of one matrix, column by column.
  template <class Visit>
  void for_each(CUdevice device, std::int64_t batch, Visit visit) const {
    std::int64_t size = element_size();
    std::int64_t span = (rows - 1) * row_stride + (columns - 1) * column_stride + 1;
    std::uint8_t* bytes =
        driver().memory.access(device, address + batch * layout.batch_stride * size, span * size);
    for (std::int64_t j = 0; j < columns; ++j)
      for (std::int64_t i = 0; i < rows; ++i)
        visit(bytes + (i * row_stride + j * column_stride) * size, j * rows + i);
  }

  template <class T>
  std::vector<T> read(CUdevice device, std::int64_t batch, bool as_tf32) const {
    std::vector<T> values(rows * columns);
    for_each(device, batch, [&](const std::uint8_t* bytes, std::int64_t position) {
      std::uint64_t x = 0;
      std::memcpy(&x, bytes, element_size());
      double value = format.decode(x);
      values[position] = as_tf32 ? tf32.decode(tf32.encode(value)) : value;
    });
    return values;
  }

  template <class T>
  void write(CUdevice device, std::int64_t batch, const std::vector<T>& values) const {
    for_each(device, batch, [&](std::uint8_t* bytes, std::int64_t position) {
      std::uint64_t x = format.encode(values[position]);
      std::memcpy(bytes, &x, element_size());
    });
  }
};

struct Product {
  Multiplication multiplication;
  Matrix a, b, c, d;
  double alpha = 1, beta = 0;

  Product(cublasLtMatmulDesc_t descriptor, cublasLtMatrixLayout_t a_layout,
          cublasLtMatrixLayout_t b_layout, cublasLtMatrixLayout_t c_layout,
          cublasLtMatrixLayout_t d_layout)
      : multiplication(unwrap<Multiplication>(descriptor)),
        a(a_layout, multiplication.transpose_a != CUBLAS_OP_N),
        b(b_layout, multiplication.transpose_b != CUBLAS_OP_N), c(c_layout, false),
        d(d_layout, false) {
    expect(a.columns == b.rows && a.rows == d.rows && b.columns == d.columns && c.rows == d.rows &&
               c.columns == d.columns,
           "the shapes do not agree");
    for (const Matrix* matrix : {&a, &b, &c})
      expect(matrix->layout.batch_count == d.layout.batch_count, "the batch counts differ");
    expect(d.layout.batch_count > 0, "the batch count is not positive");
    expect(d.layout.batch_count == 1 || d.layout.batch_stride != 0, "the batches of D coincide");
    expect(c.layout.order == d.layout.order, "C and D differ in order", not_supported);
    expect(has_supported_types(), "the combination of types is not supported", not_supported);
  }

  bool is_double() const { return multiplication.compute_type == CUBLAS_COMPUTE_64F; }
  bool is_tf32() const { return multiplication.compute_type == CUBLAS_COMPUTE_32F_FAST_TF32; }

  bool has_supported_types() const {
    cudaDataType input = a.layout.type, result = d.layout.type;
    cudaDataType scale = is_double() ? CUDA_R_64F : CUDA_R_32F;
    if (b.layout.type != input || c.layout.type != result || multiplication.scale_type != scale)
      return false;
    if (is_double() || is_tf32())
      return input == scale && result == scale;
    return multiplication.compute_type == CUBLAS_COMPUTE_32F && input != CUDA_R_64F &&
           (result == input || result == CUDA_R_32F);
  }

  double scalar(const void* pointer) const {
    expect(pointer, "alpha or beta is null");
    return is_double() ? *static_cast<const double*>(pointer) : *static_cast<const float*>(pointer);
  }

  /// Sums are kept in T.
  template <class T>
  void run(CUdevice device, std::int64_t batch) const {
    std::int64_t m = d.rows, n = d.columns, k = a.columns;
    std::vector<T> addend = beta != 0 ? c.read<T>(device, batch, false) : std::vector<T>(m * n);
    // The real library writes D while it reads A and B, so any overlap must spoil the result.
    d.write(device, batch, std::vector<T>(m * n, NAN));
    std::vector<T> left = a.read<T>(device, batch, is_tf32());
    std::vector<T> right = b.read<T>(device, batch, is_tf32());
    std::vector<T> sums(m * n);
    for (std::int64_t j = 0; j < n; ++j)
      for (std::int64_t p = 0; p < k; ++p)
        for (std::int64_t i = 0; i < m; ++i)
          sums[j * m + i] += left[p * m + i] * right[j * k + p];
    for (std::int64_t i = 0; i < m * n; ++i)
      sums[i] = static_cast<T>(alpha) * sums[i] + static_cast<T>(beta) * addend[i];
    d.write(device, batch, sums);
  }

  void run(CUdevice device, CUdeviceptr workspace, std::size_t workspace_bytes) const try {
    if (workspace_bytes > 0) {
      std::uint8_t* bytes = driver().memory.access(device, workspace, workspace_bytes);
      // Enough to show a caller who keeps data there, without megabytes for every product.
      fill_with_garbage({bytes, std::min<std::size_t>(workspace_bytes, 4096)});
    }
    for (std::int64_t batch = 0; batch < d.layout.batch_count; ++batch)
      is_double() ? run<double>(device, batch) : run<float>(device, batch);
    ingot_emulator& control = driver().control;
    ++control.products;
    control.last_compute_type = multiplication.compute_type;
    control.last_input_type = a.layout.type;
    control.last_output_type = d.layout.type;
  } catch (const Error& error) {
    throw Error{error.code, "cublasLtMatmul: " + error.message};
  }
};

void bind(Matrix& matrix, const void* pointer, std::uint32_t alignment) {
  matrix.address = reinterpret_cast<std::uintptr_t>(pointer);
  expect(matrix.address % std::max(alignment, matrix.element_size()) == 0,
         "a matrix is less aligned than its algorithm needs", not_supported);
}

} // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  return blas_entry([&] {
    expect(handle, "the handle's address is null");
    // The real library would settle on device 0, which is seldom what the caller meant.
    CUresult result = entry([&] { *handle = handles().add({&healthy_context()}); });
    expect(result == CUDA_SUCCESS, "no usable context is current", CUBLAS_STATUS_NOT_INITIALIZED);
  });
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return blas_entry([&] {
    CUresult result = entry([&] { handles().remove(handle); });
    expect(result == CUDA_SUCCESS, "the handle is unknown", CUBLAS_STATUS_NOT_INITIALIZED);
  });
}

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t opaque_preference, int requested,
                               cublasLtMatmulHeuristicResult_t results[], int* count) {
  auto status = CUBLAS_STATUS_SUCCESS;
  cublasStatus_t checked = blas_entry([&] {
    expect_handle(handle);
    expect(requested > 0 && results && count, "there is no room for a result");
    *count = 0;
    Product product(descriptor, a_layout, b_layout, c_layout, d_layout);
    auto preference = unwrap<Preference>(opaque_preference);
    std::fill_n(results, requested, cublasLtMatmulHeuristicResult_t{.state = not_supported});
    if (driver().control.no_algorithm) {
      status = static_cast<cublasStatus_t>(driver().control.no_algorithm_status);
      return;
    }
    results[0] = {.workspaceSize = preference.workspace_bytes, .state = status, .wavesCount = 1};
    wrap(Algorithm{preference}, &results[0].algo);
    *count = 1;
  });
  return checked == CUBLAS_STATUS_SUCCESS ? status : checked;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor,
                              const void* alpha, const void* a, cublasLtMatrixLayout_t a_layout,
                              const void* b, cublasLtMatrixLayout_t b_layout, const void* beta,
                              const void* c, cublasLtMatrixLayout_t c_layout, void* d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t* algorithm, void* workspace,
                              size_t workspace_bytes, cudaStream_t stream) {
  return blas_entry([&] {
    expect_handle(handle);
    Product product(descriptor, a_layout, b_layout, c_layout, d_layout);
    product.alpha = product.scalar(alpha);
    product.beta = product.scalar(beta);
    expect(a && b && d && (c || product.beta == 0), "a matrix is null");
    expect(c != d || product.c.layout == product.d.layout, "C is D, but their layouts differ");
    // Without an algorithm the library runs the heuristic itself, for the pointers that it has.
    expect(algorithm || !driver().control.no_algorithm, "there is no algorithm", not_supported);
    Preference needs = algorithm ? unwrap<Algorithm>(algorithm).needs : Preference{0, {}};
    bind(product.a, a, needs.alignments[0]);
    bind(product.b, b, needs.alignments[1]);
    bind(product.c, c, needs.alignments[2]);
    bind(product.d, d, needs.alignments[3]);
    auto scratch = reinterpret_cast<std::uintptr_t>(workspace);
    expect(scratch % workspace_alignment == 0, "the workspace is not aligned to 256 bytes");
    expect(workspace_bytes >= needs.workspace_bytes && (workspace || workspace_bytes == 0),
           "the workspace is too small");
    CUresult result = entry([&] {
      CUdevice device = current_context().device;
      enqueue(stream, [=] { product.run(device, scratch, workspace_bytes); });
    });
    expect(result == CUDA_SUCCESS, "the driver refused the work", CUBLAS_STATUS_EXECUTION_FAILED);
  });
}
