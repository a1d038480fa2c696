/* What the files of the CUDA driver share. */
#ifndef INGOT_RUNTIME_GPU_CUDA_CUDA_H
#define INGOT_RUNTIME_GPU_CUDA_CUDA_H

#include "runtime/gpu/cuda/api.h"
#include "runtime/gpu/driver.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define INGOT_DECLARE_CUDA(name, parameters) CUresult(*name) parameters;
typedef struct ingot_cuda_api {
  INGOT_CUDA_FUNCTIONS(INGOT_DECLARE_CUDA)
} ingot_cuda_api;
extern ingot_cuda_api ingot_cuda;

/* `action` ends the message "CUDA failed to ". */
ingot_status ingot_cuda_outcome(CUresult result, const char* action);

static inline CUdeviceptr ingot_cuda_pointer(ingot_address address) {
  return (uintptr_t)address.memory + address.offset;
}

/* The calls that a context remembers. */
enum { INGOT_CUDA_GRAPHS = 8 };

typedef struct ingot_cuda_graph {
  uint64_t* key;     /* the entry, the sizes, and the tensors' addresses */
  uint64_t last_use; /* 0 while the slot is free */
  CUgraphExec exec;  /* null until the call is repeated */
  bool was_captured; /* or that was tried */
} ingot_cuda_graph;

typedef struct ingot_cuda_session {
  void** arguments;
  CUdeviceptr* pointers;

  cublasLtHandle_t blas; /* null if products are left to the generated kernels */
  void* blas_workspace;

  ingot_cuda_graph graphs[INGOT_CUDA_GRAPHS];
  uint64_t* keys; /* that of the call in progress, and then each graph's */
  uint64_t calls;
} ingot_cuda_session;

ingot_status ingot_cuda_start_blas(ingot_session* session);
void ingot_cuda_stop_blas(ingot_session* session);
bool ingot_cuda_multiply(ingot_session* session, const ingot_abi_product* product,
                         const ingot_address* matrices);

ingot_status ingot_cuda_start_graphs(ingot_session* session);
void ingot_cuda_stop_graphs(ingot_session* session);
ingot_status ingot_cuda_replay(ingot_session* session, int32_t entry,
                               ingot_status (*enqueue)(void* argument), void* argument);

#endif
