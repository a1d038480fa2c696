#include "tests/fuzz/support.h"

#include "runtime/files/input_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fuzz_expect(bool holds, const char* what) {
  if (holds)
    return;
  (void)fprintf(stderr, "the fuzzer's check failed: %s\n", what);
  abort();
}

bool fuzz_accepts(ingot_status status) {
  /* The libraries in C++ give the first for an exception that they did not expect. */
  fuzz_expect(status != INGOT_INVALID_STATE && status != INGOT_OUT_OF_MEMORY,
              ingot_error_message());
  return status == INGOT_OK;
}

void fuzz_touch(const void* data, size_t size) {
  static volatile char sink;
  for (size_t i = 0; i < size; i++)
    sink = (char)(sink ^ ((const char*)data)[i]);
}

size_t fuzz_pick(unsigned* seed, size_t count) { return (size_t)rand_r(seed) % count; }

int64_t fuzz_edge_number(unsigned* seed) {
  if (fuzz_pick(seed, 3) != 0)
    return (int64_t)fuzz_pick(seed, 14) - 4;
  static const int powers[] = {4, 5, 6, 7, 8, 10, 15, 16, 20, 22, 24, 28, 31, 32, 40, 44, 62, 63};
  const int power = powers[fuzz_pick(seed, sizeof powers / sizeof *powers)];
  const uint64_t number = (UINT64_C(1) << power) - fuzz_pick(seed, 2);
  return (int64_t)(fuzz_pick(seed, 4) == 0 ? -number : number);
}

const char* fuzz_file(const char* name, const void* data, size_t size) {
  unlink(name); /* truncating would have the file system flush each version */
  const int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  fuzz_expect(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0,
              "cannot write the input to a file");
  return name;
}

/* ASan cannot see a read past the end of a mapped file, so the parsers get a copy on the heap. The
 * linker chooses these names. */
/* NOLINTBEGIN(*-reserved-identifier, *-identifier-naming, *-internal-linkage) */
ingot_status __real_ingot_input_open(const char* path, ingot_input_file* file);
void __real_ingot_input_close(ingot_input_file* file);

ingot_status __wrap_ingot_input_open(const char* path, ingot_input_file* file) {
  const ingot_status status = __real_ingot_input_open(path, file);
  if (file->size != 0) {
    ingot_input_file mapped = *file;
    char* copy = malloc(mapped.size);
    if (!copy)
      abort();
    file->bytes = memcpy(copy, mapped.bytes, mapped.size);
    __real_ingot_input_close(&mapped);
  }
  return status;
}

void __wrap_ingot_input_close(ingot_input_file* file) {
  if (file->size != 0)
    free((void*)file->bytes);
  *file = (ingot_input_file){0};
}

void __wrap_ingot_input_release(const ingot_input_file* file, const char* start, size_t size) {}
/* NOLINTEND(*-reserved-identifier, *-identifier-naming, *-internal-linkage) */
