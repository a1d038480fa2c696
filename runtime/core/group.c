#include "runtime/core/group.h"

#include "runtime/core/internal.h"

#include <stdio.h>
#include <string.h>

/* ---- A group of one ---- */

static void copy(ingot_abi_group* self, int64_t kind, int64_t dtype, int64_t count,
                 int64_t may_differ, const void* from, void* to) {
  if (count > 0)
    memcpy(to, from, (size_t)count * ingot_dtype_bytes((ingot_dtype)dtype));
}

static void poll_nothing(ingot_abi_group* self) {}
static void wait_for_nothing(ingot_abi_group* self, void* to) {}

ingot_abi_group* ingot_group_calls(ingot_group* group) {
  static ingot_abi_group alone = {copy, poll_nothing, wait_for_nothing};
  return ingot_group_size(group) > 1 ? &group->calls : &alone;
}

/* ---- Any group ---- */

int32_t ingot_group_rank(const ingot_group* group) { return group ? group->rank : 0; }
int32_t ingot_group_size(const ingot_group* group) { return group ? group->size : 1; }

ingot_status ingot_group_check(const ingot_group* group, const char* user) {
  if (!group || group->failure[0] == '\0')
    return INGOT_OK;
  return INGOT_FAIL(INGOT_GROUP_ERROR, "%s: rank %d: %s", user, group->rank, group->failure);
}

void ingot_group_desert(ingot_group* group) {
  if (ingot_group_size(group) > 1 && group->failure[0] == '\0')
    (void)snprintf(group->failure, sizeof group->failure,
                   "an earlier call failed here, and left the other ranks waiting");
}

ingot_status ingot_group_exchange(ingot_group* group, int64_t kind, ingot_dtype dtype,
                                  int64_t count, const void* from, void* to) {
  ingot_abi_group* calls = ingot_group_calls(group);
  calls->start(calls, kind, dtype, count, false, from, to);
  calls->wait(calls, to);
  return ingot_group_check(group, "cannot reach the other ranks");
}

ingot_status ingot_group_sum(ingot_group* group, double* values, int64_t count) {
  if (count < 0 || (count > 0 && !values))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the values are null, or their count is negative",
                      __func__);
  enum { PIECE = 512 };
  double own[PIECE];
  for (int64_t done = 0; done < count; done += PIECE) {
    const int64_t piece = count - done < PIECE ? count - done : PIECE;
    memcpy(own, values + done, (size_t)piece * sizeof(double));
    INGOT_TRY(
        ingot_group_exchange(group, INGOT_ABI_ALL_REDUCE, INGOT_F64, piece, own, values + done));
  }
  return INGOT_OK;
}

ingot_status ingot_internal_agree(ingot_group* group, ingot_status status) {
  if (ingot_group_size(group) == 1 || (status != INGOT_OK && group->failure[0] != '\0'))
    return status;
  double failed[INGOT_MAX_RANKS] = {0};
  failed[group->rank] = status;
  INGOT_TRY(ingot_group_sum(group, failed, group->size));
  int32_t first = 0;
  while (first < group->size && failed[first] == INGOT_OK)
    first++;
  if (first == group->size)
    return INGOT_OK;

  /* The bytes add up to those of the one rank that sends any. */
  char own[1024] = {0};
  char message[sizeof own];
  if (group->rank == first)
    (void)snprintf(own, sizeof own, "%s", ingot_error_message());
  INGOT_TRY(ingot_group_exchange(group, INGOT_ABI_ALL_REDUCE, INGOT_U8, sizeof own, own, message));
  return INGOT_FAIL((ingot_status)failed[first], "%s", message);
}
