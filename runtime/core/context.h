/* The layout of ingot_context, which context.c creates and call.c uses. */
#ifndef INGOT_RUNTIME_CORE_CONTEXT_H
#define INGOT_RUNTIME_CORE_CONTEXT_H

#include "runtime/core/accelerator.h"
#include "runtime/core/pool.h"

#include <ingot/runtime.h>

#include <stdatomic.h>
#include <stdbool.h>

struct ingot_context {
  const ingot_artifact* artifact; /* the variant that runs */
  ingot_weights* weights;
  void* allocation;
  ingot_pool* pool;       /* null unless the context has its own workers */
  ingot_session* session; /* null unless the artifact is for a GPU */
  int64_t* limits;        /* by the artifact's index */
  bool is_real_time;

  /* The call in progress, with room for any entry. Tensors are numbered inputs first. */
  atomic_bool is_busy;
  int64_t* sizes;   /* by the artifact's index */
  int64_t* extents; /* of every axis of every tensor */
  void** data;      /* by tensor */
  size_t* bytes;    /* by tensor */
  ingot_call_options options;
  ingot_abi_call call;
};

#endif
