/* The layout of ingot_group, which a transport such as runtime/mpi fills in. */
#ifndef INGOT_RUNTIME_CORE_GROUP_H
#define INGOT_RUNTIME_CORE_GROUP_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ingot_group {
  /* Once there is a failure, these do nothing. Each rank takes part in every start, and waits for
   * it, unless its count is 0. */
  ingot_abi_group calls;
  int32_t rank;
  int32_t size;
  char failure[256]; /* empty until the first; the ranks are then out of step for good */
};

/* What generated code is given for this group, which may be null. */
ingot_abi_group* ingot_group_calls(ingot_group* group);

/* Runs one collective to its end. */
ingot_status ingot_group_exchange(ingot_group* group, int64_t kind, ingot_dtype dtype,
                                  int64_t count, const void* from, void* to);

/* Fails if the group has. `user` starts the message. */
ingot_status ingot_group_check(const ingot_group* group, const char* user);

/* Records that this rank has left the others waiting. */
void ingot_group_desert(ingot_group* group);

#ifdef __cplusplus
}
#endif

#endif
