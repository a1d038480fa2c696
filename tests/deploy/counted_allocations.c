#define _GNU_SOURCE
#include "counted_allocations.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

atomic_long allocations;

/* glibc chooses these names and types. */
/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-*, performance-*) */
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);

void* malloc(size_t size) { return allocations++, __libc_malloc(size); }
void* calloc(size_t count, size_t size) { return allocations++, __libc_calloc(count, size); }
void* realloc(void* old, size_t size) { return allocations++, __libc_realloc(old, size); }
void* memalign(size_t align, size_t size) { return allocations++, __libc_memalign(align, size); }
void* aligned_alloc(size_t align, size_t size) { return memalign(align, size); }
int posix_memalign(void** memory, size_t align, size_t size) {
  *memory = memalign(align, size);
  return *memory ? 0 : ENOMEM;
}
void* mmap(void* at, size_t size, int protection, int flags, int file, off_t offset) {
  return allocations++, (void*)syscall(SYS_mmap, at, size, protection, flags, file, offset);
}
/* The runtime is built with 64-bit file offsets, so it calls this one. */
void* mmap64(void* at, size_t size, int protection, int flags, int file, off64_t offset) {
  return mmap(at, size, protection, flags, file, offset);
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-*, performance-*) */
