#include "tests/hardening/failing_allocator.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Thread_local failure_plan plan;

failure_plan* this_failure_plan(void) { return &plan; }

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
 * readability-inconsistent-declaration-parameter-name): the linker, glibc and ASan choose these
 * names. */
extern const char __executable_start[], etext[];

static bool is_in_program(const char* code) { return code >= __executable_start && code < etext; }

static bool fails(const void* caller) {
  if (!plan.is_armed || (plan.spares_drivers && !is_in_program(caller)))
    return false;
  const long successes = plan.successes--;
  if (successes > 0 || (successes < 0 && !plan.persists))
    return false;
  errno = ENOMEM;
  return true;
}

enum { MAX_BLOCKS = 256 };
static _Thread_local void* blocks[MAX_BLOCKS];

static bool replace_block(const void* old, void* with) {
  for (int i = 0; i < MAX_BLOCKS; i++) {
    if (blocks[i] == old) {
      blocks[i] = with;
      return true;
    }
  }
  return false;
}

static void* hold(void* memory, const void* caller) {
  if (memory && plan.spares_drivers && plan.is_armed && is_in_program(caller))
    plan.held += replace_block(NULL, memory);
  return memory;
}

static void* let_go(void* memory) {
  if (memory && plan.spares_drivers)
    plan.held -= replace_block(memory, NULL);
  return memory;
}

#define CALLER __builtin_return_address(0)
#define DECLARE(name) __typeof__(name) __interceptor_##name
DECLARE(malloc);
DECLARE(calloc);
DECLARE(realloc);
DECLARE(aligned_alloc);
DECLARE(posix_memalign);
DECLARE(free);
DECLARE(mmap);
DECLARE(munmap);
DECLARE(pthread_create);

/* libstdc++'s operator new calls these too. */
void* malloc(size_t size) {
  return fails(CALLER) ? NULL : hold(__interceptor_malloc(size), CALLER);
}

void* calloc(size_t count, size_t size) {
  return fails(CALLER) ? NULL : hold(__interceptor_calloc(count, size), CALLER);
}

void* realloc(void* old, size_t size) {
  return fails(CALLER) ? NULL : hold(__interceptor_realloc(let_go(old), size), CALLER);
}

void* aligned_alloc(size_t alignment, size_t size) {
  return fails(CALLER) ? NULL : hold(__interceptor_aligned_alloc(alignment, size), CALLER);
}

int posix_memalign(void** memory, size_t alignment, size_t size) {
  if (fails(CALLER) || __interceptor_posix_memalign(memory, alignment, size) != 0)
    return ENOMEM;
  hold(*memory, CALLER);
  return 0;
}

void free(void* memory) { __interceptor_free(let_go(memory)); }

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) {
  return fails(CALLER) ? EAGAIN : __interceptor_pthread_create(thread, attributes, start, argument);
}

void* mmap(void* at, size_t size, int protection, int flags, int file, off_t offset) {
  if (fails(CALLER))
    return MAP_FAILED;
  plan.held += is_in_program(CALLER);
  return __interceptor_mmap(at, size, protection, flags, file, offset);
}

extern __typeof__(mmap) mmap64 __attribute__((alias("mmap")));

int munmap(void* at, size_t size) {
  plan.held -= is_in_program(CALLER);
  return __interceptor_munmap(at, size);
}
/* NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
 * readability-inconsistent-declaration-parameter-name) */
