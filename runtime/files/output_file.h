/* A file that appears whole or not at all: it is written under a temporary name beside its
 * destination, and then renamed. */
#ifndef INGOT_RUNTIME_FILES_OUTPUT_FILE_H
#define INGOT_RUNTIME_FILES_OUTPUT_FILE_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingot_output_file ingot_output_file;

ingot_status ingot_output_open(const char* path, ingot_output_file** file);

/* A failure is remembered, and reported by ingot_output_finish(). A null file takes anything. */
void ingot_output_write(ingot_output_file* file, const void* bytes, size_t size);

/* Puts all that was written on the disk. The destination is still untouched. */
ingot_status ingot_output_finish(ingot_output_file* file);

/* Replaces the destination with a finished file. */
ingot_status ingot_output_commit(ingot_output_file* file);

/* Frees the file, which may be null, and deletes it unless it was committed. */
void ingot_output_close(ingot_output_file* file);

/* Commits the file, which may be null, if `status` is INGOT_OK, closes it in any case, and returns
 * the outcome. */
ingot_status ingot_output_conclude(ingot_output_file* file, ingot_status status);

#ifdef __cplusplus
}
#endif

#endif
