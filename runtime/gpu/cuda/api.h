/* The parts of NVIDIA's driver API and of cuBLASLt that Ingot calls, so that building it needs no
 * CUDA toolkit. tests/cuda/headers.c holds every line here against NVIDIA's own headers. */
#ifndef INGOT_RUNTIME_GPU_CUDA_API_H
#define INGOT_RUNTIME_GPU_CUDA_API_H

#include <stddef.h>
#include <stdint.h>

/* X(name, parameters); each returns a CUresult. */
#define INGOT_CUDA_FUNCTIONS(X)                                                                    \
  X(cuInit, (unsigned))                                                                            \
  X(cuGetErrorString, (CUresult, const char**))                                                    \
  X(cuDeviceGetCount, (int*))                                                                      \
  X(cuDeviceGet, (CUdevice*, int))                                                                 \
  X(cuDeviceGetName, (char*, int, CUdevice))                                                       \
  X(cuDeviceGetAttribute, (int*, CUdevice_attribute, CUdevice))                                    \
  X(cuDevicePrimaryCtxRetain, (CUcontext*, CUdevice))                                              \
  X(cuDevicePrimaryCtxRelease_v2, (CUdevice))                                                      \
  X(cuCtxPushCurrent_v2, (CUcontext))                                                              \
  X(cuCtxPopCurrent_v2, (CUcontext*))                                                              \
  X(cuModuleLoadDataEx, (CUmodule*, const void*, unsigned, CUjit_option*, void**))                 \
  X(cuModuleUnload, (CUmodule))                                                                    \
  X(cuModuleGetFunction, (CUfunction*, CUmodule, const char*))                                     \
  X(cuMemAlloc_v2, (CUdeviceptr*, size_t))                                                         \
  X(cuMemFree_v2, (CUdeviceptr))                                                                   \
  X(cuMemcpyHtoDAsync_v2, (CUdeviceptr, const void*, size_t, CUstream))                            \
  X(cuMemcpyDtoHAsync_v2, (void*, CUdeviceptr, size_t, CUstream))                                  \
  X(cuMemsetD8Async, (CUdeviceptr, unsigned char, size_t, CUstream))                               \
  X(cuPointerGetAttribute, (void*, CUpointer_attribute, CUdeviceptr))                              \
  X(cuStreamCreate, (CUstream*, unsigned))                                                         \
  X(cuStreamDestroy_v2, (CUstream))                                                                \
  X(cuStreamSynchronize, (CUstream))                                                               \
  X(cuLaunchKernel, (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,       \
                     unsigned, CUstream, void**, void**))                                          \
  X(cuStreamBeginCapture_v2, (CUstream, CUstreamCaptureMode))                                      \
  X(cuStreamEndCapture, (CUstream, CUgraph*))                                                      \
  X(cuGraphInstantiateWithFlags, (CUgraphExec*, CUgraph, unsigned long long))                      \
  X(cuGraphLaunch, (CUgraphExec, CUstream))                                                        \
  X(cuGraphExecDestroy, (CUgraphExec))                                                             \
  X(cuGraphDestroy, (CUgraph))

/* Each returns a cublasStatus_t. Those that end in _internal are what the header's inline functions
 * call, to set up a descriptor in the caller's memory. */
#define INGOT_CUBLAS_FUNCTIONS(X)                                                                  \
  X(cublasLtCreate, (cublasLtHandle_t*))                                                           \
  X(cublasLtDestroy, (cublasLtHandle_t))                                                           \
  X(cublasLtMatmulDescInit_internal,                                                               \
    (cublasLtMatmulDescOpaque_t*, size_t, cublasComputeType_t, cudaDataType_t))                    \
  X(cublasLtMatmulDescSetAttribute,                                                                \
    (cublasLtMatmulDescOpaque_t*, cublasLtMatmulDescAttributes_t, const void*, size_t))            \
  X(cublasLtMatrixLayoutInit_internal,                                                             \
    (cublasLtMatrixLayoutOpaque_t*, size_t, cudaDataType_t, uint64_t, uint64_t, int64_t))          \
  X(cublasLtMatrixLayoutSetAttribute,                                                              \
    (cublasLtMatrixLayoutOpaque_t*, cublasLtMatrixLayoutAttribute_t, const void*, size_t))         \
  X(cublasLtMatmulPreferenceInit_internal, (cublasLtMatmulPreferenceOpaque_t*, size_t))            \
  X(cublasLtMatmulPreferenceSetAttribute,                                                          \
    (cublasLtMatmulPreferenceOpaque_t*, cublasLtMatmulPreferenceAttributes_t, const void*,         \
     size_t))                                                                                      \
  X(cublasLtMatmulAlgoGetHeuristic,                                                                \
    (cublasLtHandle_t, cublasLtMatmulDescOpaque_t*, cublasLtMatrixLayoutOpaque_t*,                 \
     cublasLtMatrixLayoutOpaque_t*, cublasLtMatrixLayoutOpaque_t*, cublasLtMatrixLayoutOpaque_t*,  \
     cublasLtMatmulPreferenceOpaque_t*, int, cublasLtMatmulHeuristicResult_t*, int*))              \
  X(cublasLtMatmul,                                                                                \
    (cublasLtHandle_t, cublasLtMatmulDescOpaque_t*, const void*, const void*,                      \
     cublasLtMatrixLayoutOpaque_t*, const void*, cublasLtMatrixLayoutOpaque_t*, const void*,       \
     const void*, cublasLtMatrixLayoutOpaque_t*, void*, cublasLtMatrixLayoutOpaque_t*,             \
     const cublasLtMatmulAlgo_t*, void*, size_t, CUstream))

#define INGOT_CUDA_CONSTANTS(X)                                                                    \
  X(CUDA_SUCCESS, 0)                                                                               \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                   \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                              \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                              \
  X(CU_JIT_ERROR_LOG_BUFFER, 5)                                                                    \
  X(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                                                         \
  X(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 2)                                                           \
  X(CU_STREAM_NON_BLOCKING, 1)                                                                     \
  X(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, 1)                                                        \
  X(CUDA_R_32F, 0)                                                                                 \
  X(CUDA_R_64F, 1)                                                                                 \
  X(CUDA_R_16F, 2)                                                                                 \
  X(CUDA_R_16BF, 14)                                                                               \
  X(CUBLAS_STATUS_SUCCESS, 0)                                                                      \
  X(CUBLAS_OP_N, 0)                                                                                \
  X(CUBLAS_OP_T, 1)                                                                                \
  X(CUBLAS_COMPUTE_32F, 68)                                                                        \
  X(CUBLAS_COMPUTE_64F, 70)                                                                        \
  X(CUBLAS_COMPUTE_32F_FAST_TF32, 77)                                                              \
  X(CUBLASLT_MATMUL_DESC_TRANSA, 3)                                                                \
  X(CUBLASLT_MATMUL_DESC_TRANSB, 4)                                                                \
  X(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 5)                                                         \
  X(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, 6)                                                \
  X(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, 1)                                                   \
  X(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, 3)                                                 \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, 5)                                                 \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, 6)                                                 \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, 7)                                                 \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, 8)                                                 \
  X(CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE, 2)

/* X(name, room for it in 64-bit words). The opaque ones grow between releases, and are told their
 * size. */
#define INGOT_CUBLAS_STRUCTS(X)                                                                    \
  X(cublasLtMatmulDescOpaque_t, 32)                                                                \
  X(cublasLtMatrixLayoutOpaque_t, 32)                                                              \
  X(cublasLtMatmulPreferenceOpaque_t, 32)                                                          \
  X(cublasLtMatmulAlgo_t, 8)                                                                       \
  X(cublasLtMatmulHeuristicResult_t, 12) /* starts with its algorithm */

/* Each is an unsigned int. */
#define INGOT_CUDA_ENUMS(X)                                                                        \
  X(CUresult)                                                                                      \
  X(CUdevice_attribute)                                                                            \
  X(CUjit_option)                                                                                  \
  X(CUpointer_attribute)                                                                           \
  X(CUstreamCaptureMode)                                                                           \
  X(cudaDataType_t)                                                                                \
  X(cublasStatus_t)                                                                                \
  X(cublasComputeType_t)                                                                           \
  X(cublasLtMatmulDescAttributes_t)                                                                \
  X(cublasLtMatrixLayoutAttribute_t) X(cublasLtMatmulPreferenceAttributes_t)

/* C lets these be repeated, if they are the same. */
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st* CUcontext;
typedef struct CUmod_st* CUmodule;
typedef struct CUfunc_st* CUfunction;
typedef struct CUstream_st* CUstream;
typedef struct CUgraph_st* CUgraph;
typedef struct CUgraphExec_st* CUgraphExec;
typedef struct cublasLtContext* cublasLtHandle_t;

#ifndef CUDA_VERSION
#define INGOT_DEFINE_CONSTANT(name, value) name = (value),
/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarators */
#define INGOT_DEFINE_ENUM(name) typedef unsigned name;
#define INGOT_DEFINE_STRUCT(name, words)                                                           \
  typedef struct {                                                                                 \
    uint64_t data[words];                                                                          \
  } name;
/* NOLINTEND(bugprone-macro-parentheses) */
enum { INGOT_CUDA_CONSTANTS(INGOT_DEFINE_CONSTANT) };
INGOT_CUDA_ENUMS(INGOT_DEFINE_ENUM)
INGOT_CUBLAS_STRUCTS(INGOT_DEFINE_STRUCT)
#endif

#endif
