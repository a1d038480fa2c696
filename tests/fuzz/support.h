/* What the fuzzers share. */
#ifndef INGOT_TESTS_FUZZ_SUPPORT_H
#define INGOT_TESTS_FUZZ_SUPPORT_H

#include <ingot/runtime.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names. */
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);
/* NOLINTEND(readability-identifier-naming) */

/* Stops the fuzzer, which keeps the input, unless the condition holds. */
void fuzz_expect(bool holds, const char* what);

/* Whether a call succeeded. A failure has to be one that blames the input. */
bool fuzz_accepts(ingot_status status);

/* Reads each byte, so that ASan checks the range. */
void fuzz_touch(const void* data, size_t size);

/* A number below `count`. */
size_t fuzz_pick(unsigned* seed, size_t count);

/* A number at which sizes, axes and indices tend to go wrong. */
int64_t fuzz_edge_number(unsigned* seed);

/* A path in the working folder, which is the fuzzer's own. Gives `name`. */
const char* fuzz_file(const char* name, const void* data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
