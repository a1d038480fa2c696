/* No call of a compiled model allocates: not the first, not one that fails, and on no thread. */
#define _GNU_SOURCE
#include "fashion.h"
#include "support.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The program's own definitions replace the C library's, for that library's own calls too. */
static atomic_long allocations;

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

static float images[MAX_BATCH * PIXELS], probs[MAX_BATCH * CLASSES];
static const int32_t labels[MAX_BATCH], bad_label = CLASSES;

int main(void) {
  static const int64_t batches[] = {MAX_BATCH, 128, 7, 1, 0};
  fill_images(images, MAX_BATCH);
  for (int32_t threads = 1; threads <= 2; ++threads) {
    allocations = 0;
    model m = open_model(&fashion_artifact, FASHION_WEIGHTS, threads);
    REQUIRE(atomic_exchange(&allocations, 0) > 0); /* the count does see the runtime */

    float loss;
    for (size_t i = 0; i < sizeof batches / sizeof *batches; ++i) {
      REQUIRE_OK(fashion_predict(m.context, batches[i], images, probs, NULL));
      REQUIRE_OK(fashion_train(m.context, batches[i], images, labels, &loss, NULL));
    }
    REQUIRE(fashion_predict(m.context, MAX_BATCH + 1, images, probs, NULL) == INGOT_OUT_OF_RANGE);
    REQUIRE(fashion_train(m.context, 1, images, &bad_label, &loss, NULL) == INGOT_CHECK_FAILED);
    REQUIRE(allocations == 0);
    close_model(m);
  }
  return EXIT_SUCCESS;
}
