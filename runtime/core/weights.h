/* The layout of ingot_weights, which calls read directly. */
#ifndef INGOT_RUNTIME_CORE_WEIGHTS_H
#define INGOT_RUNTIME_CORE_WEIGHTS_H

#include "runtime/core/accelerator.h"

#include <stdatomic.h>

typedef uint8_t ingot_value_state;
enum {
  INGOT_VALUE_UNSET,
  INGOT_VALUE_MISSING, /* unset, and absent from the file in `lacking_file` */
  INGOT_VALUE_SET,
  INGOT_VALUE_SPOILED /* a call failed after it had begun to write */
};

struct ingot_weights {
  const ingot_artifact* exported; /* what the caller knows: the first variant */
  const ingot_artifact* artifact; /* the variant that runs */
  void* allocation;
  void* writable_copies; /* of the prepared variables, once one of them has been set */
  void** variables;
  /* With these, the variables are on a GPU instead. */
  const ingot_accelerator* accelerator;
  ingot_device* device;
  ingot_group* group; /* null unless there are other ranks */
  ingot_value_state* states;
  atomic_uint_least64_t writes; /* how often a writer has had them */
  char lacking_file[512];
  /* The number of readers, or -1 for a writer. Every call writes it, so it has its own line. */
  _Alignas(INGOT_ABI_ALIGNMENT) atomic_int users;
};

#endif
