/* A file mapped for reading. */
#ifndef INGOT_RUNTIME_FILES_INPUT_FILE_H
#define INGOT_RUNTIME_FILES_INPUT_FILE_H

#include <ingot/runtime.h>

#include <stdbool.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The file formats are read and written as a little-endian machine holds them."
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Parsers see only this, so they can be given bytes that come from no file. */
typedef struct ingot_input_file {
  const char* path; /* borrowed, for messages */
  const char* bytes;
  size_t size;
} ingot_input_file;

ingot_status ingot_input_open(const char* path, ingot_input_file* file);
void ingot_input_close(ingot_input_file* file);

bool ingot_input_starts_with(const ingot_input_file* file, const char* prefix);

/* Drops a range that has been copied from resident memory, so that loading does not hold the
 * weights twice. It can still be read. */
void ingot_input_release(const ingot_input_file* file, const char* start, size_t size);

#ifdef __cplusplus
}
#endif

#endif
