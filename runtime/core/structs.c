#include "runtime/core/structs.h"

#include "runtime/core/internal.h"

#include <inttypes.h>
#include <string.h>

/* No struct will grow so far, so a larger size is uninitialised memory. */
enum { LARGEST_STRUCT = 4096 };

static ingot_status read_size(const ingot_struct_type* type, const void* theirs, size_t* size) {
  const uint32_t claimed = *(const uint32_t*)theirs;
  if (claimed < type->least || claimed > LARGEST_STRUCT || (claimed & (type->alignment - 1)) != 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "an %s has a struct_size of %" PRIu32
                      ", which fits no version; start it with INGOT_INIT(%s)",
                      type->name, claimed, type->name);
  *size = claimed;
  return INGOT_OK;
}

static size_t shared_size(const ingot_struct_type* type, size_t their_size) {
  return their_size < type->size ? their_size : type->size;
}

ingot_status ingot_check_structs(const ingot_struct_type* type, const void* theirs, int32_t count,
                                 size_t* stride) {
  *stride = type->size;
  if (count == 0)
    return INGOT_OK;
  if (count < 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "an array of %s has a count of %" PRId32, type->name,
                      count);
  if (!theirs)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "an array of %" PRId32 " %s is null", count,
                      type->name);
  INGOT_TRY(read_size(type, theirs, stride));

  const char* element = theirs;
  for (int32_t i = 0; i < count; i++, element += *stride)
    for (size_t offset = type->size; offset < *stride; offset++)
      if (element[offset] != 0)
        return INGOT_FAIL(INGOT_UNSUPPORTED,
                          "an %s sets a field that is newer than this runtime (at byte %zu); "
                          "update the runtime, or start the struct with INGOT_INIT",
                          type->name, offset);
  return INGOT_OK;
}

ingot_status ingot_read_struct(const ingot_struct_type* type, const void* theirs, void* ours) {
  memset(ours, 0, type->size);
  if (!theirs)
    return INGOT_OK;
  size_t size = 0;
  INGOT_TRY(ingot_check_structs(type, theirs, 1, &size));
  memcpy(ours, theirs, shared_size(type, size));
  return INGOT_OK;
}

ingot_status ingot_write_struct(const ingot_struct_type* type, const void* ours, void* theirs) {
  size_t size = 0;
  INGOT_TRY(read_size(type, theirs, &size));
  const size_t start = sizeof(uint32_t);
  memcpy((char*)theirs + start, (const char*)ours + start, shared_size(type, size) - start);
  return INGOT_OK;
}
