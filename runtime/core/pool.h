/* A context's worker threads, built for kernels that last tens of microseconds. */
#ifndef INGOT_RUNTIME_CORE_POOL_H
#define INGOT_RUNTIME_CORE_POOL_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

typedef struct ingot_pool ingot_pool;

/* `threads` counts the caller's, here and below. */
size_t ingot_pool_bytes(int32_t threads);

/* `pool` points to ingot_pool_bytes() of memory, aligned to INGOT_ABI_ALIGNMENT. After a failure no
 * thread is left running. */
ingot_status ingot_pool_start(ingot_pool* pool, int32_t threads);
void ingot_pool_stop(ingot_pool* pool);

/* An ingot_parallel_for over at most `threads` parts, for one caller at a time. */
void ingot_pool_run(void* pool, ingot_abi_task task, void* argument, int32_t parts);

#endif
