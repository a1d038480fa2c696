/* Weights and contexts each live in one block, which is planned first and then allocated or lent by
 * the caller. */
#ifndef INGOT_RUNTIME_CORE_MEMORY_H
#define INGOT_RUNTIME_CORE_MEMORY_H

#include <ingot/runtime.h>

typedef struct ingot_layout {
  uint64_t bytes; /* stays at UINT64_MAX after an overflow */
} ingot_layout;

/* Adds an array, aligned to INGOT_ABI_ALIGNMENT, and returns its offset. */
uint64_t ingot_layout_add(ingot_layout* layout, int64_t count, uint64_t element_bytes);

/* What a caller must lend, with room to align it. `what` and `model` are for the message. */
ingot_status ingot_layout_bytes(ingot_layout layout, const char* what, const char* model,
                                uint64_t* bytes);

typedef struct ingot_block {
  char* base;       /* aligned to INGOT_ABI_ALIGNMENT; the contents are not initialised */
  void* allocation; /* for free(); null if the memory is lent */
} ingot_block;

/* Uses `lent` unless it is null. */
ingot_status ingot_block_obtain(ingot_layout layout, void* lent, uint64_t lent_bytes,
                                const char* what, const char* model, ingot_block* block);

static inline void* ingot_block_at(ingot_block block, uint64_t offset) {
  return block.base + offset;
}

void ingot_block_clear(ingot_block block, uint64_t offset, uint64_t bytes);

enum { INGOT_SMALLEST_PAGE = 4096 };

/* Brings in memory that is mapped from a file. */
void ingot_read_pages(const void* start, size_t bytes);

#endif
