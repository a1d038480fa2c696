/* Compiles only if the runtime's own declarations agree with NVIDIA's headers. */
#include <cublasLt.h>
#include <cuda.h>

#include "runtime/gpu/cuda/api.h"

#define SAME(a, b) __builtin_types_compatible_p(a, b)

/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarators */
#define CHECK_DRIVER(name, parameters)                                                             \
  _Static_assert(SAME(__typeof__(&(name)), CUresult(*) parameters), #name);
#define CHECK_BLAS(name, parameters)                                                               \
  _Static_assert(SAME(__typeof__(&(name)), cublasStatus_t(*) parameters), #name);
/* NOLINTEND(bugprone-macro-parentheses) */
#define CHECK_CONSTANT(name, value) _Static_assert((name) == (value), #name);
#define CHECK_ENUM(name) _Static_assert(SAME(name, unsigned), #name);
#define CHECK_STRUCT(name, words)                                                                  \
  _Static_assert(sizeof(name) <= (words) * sizeof(uint64_t) && _Alignof(name) == 8, #name);

INGOT_CUDA_FUNCTIONS(CHECK_DRIVER)
INGOT_CUBLAS_FUNCTIONS(CHECK_BLAS)
INGOT_CUDA_CONSTANTS(CHECK_CONSTANT)
INGOT_CUDA_ENUMS(CHECK_ENUM)
INGOT_CUBLAS_STRUCTS(CHECK_STRUCT)
_Static_assert(offsetof(cublasLtMatmulHeuristicResult_t, algo) == 0, "the algorithm comes first");
