#include "runtime/core/memory.h"

#include "runtime/core/abi.h"
#include "runtime/core/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
enum { HUGE_PAGE = INGOT_ABI_ALIGNMENT }; /* there are none, so no memory is spent on aligning */
#else
#include <sys/mman.h>
enum { HUGE_PAGE = 2 << 20 };
#endif

static uint64_t round_up(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }

uint64_t ingot_layout_add(ingot_layout* layout, int64_t count, uint64_t element_bytes) {
  const uint64_t offset = layout->bytes;
  uint64_t bytes = 0;
  if (offset > INT64_MAX || __builtin_mul_overflow(count, element_bytes, &bytes) ||
      bytes > INT64_MAX - offset)
    layout->bytes = UINT64_MAX;
  else
    layout->bytes = round_up(offset + bytes, INGOT_ABI_ALIGNMENT);
  return offset;
}

ingot_status ingot_layout_bytes(ingot_layout layout, const char* what, const char* model,
                                uint64_t* bytes) {
  if (layout.bytes > PTRDIFF_MAX - HUGE_PAGE)
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "model '%s': the %s would not fit in the address space",
                      model, what);
  *bytes = layout.bytes + INGOT_ABI_ALIGNMENT - 1;
  return INGOT_OK;
}

/* Kernels stream through megabytes, where small pages cost a TLB miss every 4 KB. Nothing is
 * touched here, so a workspace that is sized for the largest call costs only what calls use. */
static void* allocate(size_t bytes) {
  const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : INGOT_ABI_ALIGNMENT;
  const size_t rounded = (size_t)round_up(bytes, alignment);
  void* memory = NULL;
  if (posix_memalign(&memory, alignment, rounded) != 0)
    return NULL;
#ifdef MADV_HUGEPAGE
  if (alignment == HUGE_PAGE)
    (void)madvise(memory, rounded, MADV_HUGEPAGE);
#endif
  return memory;
}

ingot_status ingot_block_obtain(ingot_layout layout, void* lent, uint64_t lent_bytes,
                                const char* what, const char* model, ingot_block* block) {
  uint64_t needed = 0;
  INGOT_TRY(ingot_layout_bytes(layout, what, model, &needed));
  if (!lent && lent_bytes == 0) {
    void* memory = allocate((size_t)layout.bytes);
    if (!memory)
      return INGOT_FAIL(INGOT_OUT_OF_MEMORY,
                        "model '%s': cannot allocate %" PRIu64 " bytes for the %s", model,
                        layout.bytes, what);
    *block = (ingot_block){.base = memory, .allocation = memory};
    return INGOT_OK;
  }

  if (!lent)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "model '%s': the memory for the %s is null, but memory_bytes is not 0", model,
                      what);
  /* The slack is always required, so that success does not depend on where the memory lies. */
  if (lent_bytes < needed)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "model '%s': the memory for the %s must have %" PRIu64
                      " bytes, but has %" PRIu64,
                      model, what, needed, lent_bytes);
  const uintptr_t padding = -(uintptr_t)lent % INGOT_ABI_ALIGNMENT;
  *block = (ingot_block){.base = (char*)lent + padding};
  return INGOT_OK;
}

static bool give_back(void* pages, size_t bytes) {
#ifdef MADV_DONTNEED
  return madvise(pages, bytes, MADV_DONTNEED) == 0;
#else
  return false;
#endif
}

void ingot_block_clear(ingot_block block, uint64_t offset, uint64_t bytes) {
  const uint64_t end = offset + bytes;
  uint64_t first = round_up(offset, HUGE_PAGE);
  uint64_t last = end / HUGE_PAGE * HUGE_PAGE;
  /* Whole pages of the runtime's own memory are given back instead. They return as zeros when they
   * are touched, so a cache costs only what is used of it. */
  if (!block.allocation || first >= last ||
      !give_back(ingot_block_at(block, first), (size_t)(last - first)))
    first = last = end;
  memset(ingot_block_at(block, offset), 0, (size_t)(first - offset));
  memset(ingot_block_at(block, last), 0, (size_t)(end - last));
}

void ingot_read_pages(const void* start, size_t bytes) {
  const volatile char* bytes_at = start;
  for (size_t offset = 0; offset < bytes; offset += INGOT_SMALLEST_PAGE)
    (void)bytes_at[offset];
  if (bytes != 0)
    (void)bytes_at[bytes - 1];
}
