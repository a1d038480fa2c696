/* A strict JSON reader that builds no tree: the caller asks for each value in turn. After the first
 * problem every function does nothing, so one test at the end is enough. */
#ifndef INGOT_RUNTIME_FILES_JSON_H
#define INGOT_RUNTIME_FILES_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingot_json {
  const char* at;
  const char* end;
  char* strings;       /* where the next decoded string goes; as much room as there is text */
  const char* problem; /* null, or what is wrong at `at` */
} ingot_json;

/* Records a problem, unless there already is one. */
void ingot_json_fail(ingot_json* json, const char* problem);

/* Steps to an object's member number `index`, counting from 0, and returns its key. Null after the
 * last member. */
const char* ingot_json_member(ingot_json* json, size_t index);

/* Steps to an array's element number `index`. False after the last element. */
bool ingot_json_element(ingot_json* json, size_t index);

/* Never null. U+0000 becomes the bytes C0 80, so that it cannot cut a name short. */
const char* ingot_json_string(ingot_json* json);

/* An integer from 0 to INT64_MAX. */
int64_t ingot_json_count(ingot_json* json);

/* Consumes a `null` if that comes next. */
bool ingot_json_null(ingot_json* json);

/* Passes over any value that is nested at most INGOT_JSON_MAX_DEPTH deep. */
void ingot_json_skip(ingot_json* json);
enum { INGOT_JSON_MAX_DEPTH = 32 };

/* Requires that only white space is left. */
void ingot_json_finish(ingot_json* json);

/* How a byte is spelled inside a string. Gives `spelling`. */
const char* ingot_json_escape(char byte, char spelling[8]);

/* Whether the `size` bytes at `text` are valid UTF-8. */
bool ingot_is_utf8(const char* text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
