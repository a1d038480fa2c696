/* Turns the system's errors into statuses. */
#ifndef INGOT_RUNTIME_FILES_IO_ERROR_H
#define INGOT_RUNTIME_FILES_IO_ERROR_H

#include "runtime/core/internal.h"

#include <errno.h>
#include <string.h>

/* `action` is "read" or "write", and `error` an errno value. */
static inline ingot_status ingot_fail_io(const char* path, const char* action, int error) {
  ingot_internal_set_error("%s: cannot %s the file: %s", path, action, strerror(error));
  if (error == ENOENT || error == ENOTDIR)
    return INGOT_NOT_FOUND;
  return error == ENOMEM ? INGOT_OUT_OF_MEMORY : INGOT_IO_ERROR;
}

#endif
