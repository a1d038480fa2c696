/* Each thread's latest failure. */
#include "runtime/core/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[2048];

const char* ingot_error_message(void) { return message; }

void ingot_internal_set_error(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
}

void ingot_internal_append_error(const char* format, ...) {
  const size_t length = strlen(message);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message + length, sizeof message - length, format, arguments);
  va_end(arguments);
}
