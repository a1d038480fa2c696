/* Each thread's latest failure. */
#include "runtime/core/internal.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 2048 };

static _Thread_local char local_message[MESSAGE_BYTES];

#ifdef __wasm__

void ingot_reserve_message(void) {}
static char* own_message(void) { return local_message; }

#else

#include <pthread.h>

/* In a plug-in, libc allocates thread-local storage at its first use. So real-time threads keep
 * their messages here instead. Places are taken in order and never given back; a thread that starts
 * later often has the identity of one that has ended, and then takes over its place. */
enum { PLACES = 64 };
static _Atomic uintptr_t owners[PLACES];
static char reserved_messages[PLACES][MESSAGE_BYTES];

void ingot_reserve_message(void) {
  const uintptr_t self = (uintptr_t)pthread_self();
  for (int place = 0; place < PLACES; place++) {
    uintptr_t owner = atomic_load_explicit(&owners[place], memory_order_relaxed);
    if (owner == self ||
        (owner == 0 && atomic_compare_exchange_strong(&owners[place], &owner, self)))
      return;
  }
}

/* Apart, since a compiler may work out the address of a thread-local variable before it knows that
 * it needs it. */
__attribute__((noinline)) static char* unreserved_message(void) {
  __asm__ volatile("");
  return local_message;
}

static char* own_message(void) {
  const uintptr_t self = (uintptr_t)pthread_self();
  for (int place = 0; place < PLACES; place++)
    if (atomic_load_explicit(&owners[place], memory_order_relaxed) == self)
      return reserved_messages[place];
  return unreserved_message();
}

#endif

const char* ingot_error_message(void) { return own_message(); }

void ingot_internal_set_error(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(own_message(), MESSAGE_BYTES, format, arguments);
  va_end(arguments);
}

void ingot_internal_append_error(const char* format, ...) {
  char* message = own_message();
  const size_t length = strlen(message);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message + length, MESSAGE_BYTES - length, format, arguments);
  va_end(arguments);
}
