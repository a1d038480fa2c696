/* Makes a thread's requests for memory, mappings and threads fail. It needs AddressSanitizer, to
 * whose functions it passes the other requests. */
#ifndef INGOT_TESTS_HARDENING_FAILING_ALLOCATOR_H
#define INGOT_TESTS_HARDENING_FAILING_ALLOCATOR_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct failure_plan {
  bool is_armed;       /* only then do requests count */
  bool spares_drivers; /* requests from shared libraries neither count nor fail */
  bool persists;       /* all requests after the first failure fail too */
  long successes;      /* that are left; negative after a failure */
  /* The program's own mappings that are left. With spares_drivers, its blocks of memory too, since
   * LeakSanitizer would blame it for the drivers'. */
  long held;
} failure_plan;

/* This thread's. */
failure_plan* this_failure_plan(void);

#ifdef __cplusplus
}
#endif

#endif
