/* Exchanges structs with a caller whose header may be older or newer than this runtime. */
#ifndef INGOT_RUNTIME_CORE_STRUCTS_H
#define INGOT_RUNTIME_CORE_STRUCTS_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingot_struct_type {
  const char* name;
  uint32_t least; /* the size up to the last field that has no default */
  uint32_t size;
  uint32_t alignment;
} ingot_struct_type;

/* A struct that may stop after any field. */
#define INGOT_OPTIONAL_FIELDS(type)                                                                \
  (&(const ingot_struct_type){#type, sizeof(uint32_t), sizeof(type), _Alignof(uint32_t)})

/* A struct that must reach the end of the field `last`. */
#define INGOT_FIELDS_THROUGH(type, last)                                                           \
  (&(const ingot_struct_type){#type, offsetof(type, last) + sizeof(((type*)0)->last),              \
                              sizeof(type), _Alignof(type)})

/* Checks `count` of the caller's structs, which all have the struct_size of the first, and sets
 * `stride` to it. A field that this runtime does not know must be zero: ignoring it would quietly
 * do something other than what was asked. */
ingot_status ingot_check_structs(const ingot_struct_type* type, const void* theirs, int32_t count,
                                 size_t* stride);

/* Copies the caller's struct, which may be null, and zeroes the fields that it lacks. */
ingot_status ingot_read_struct(const ingot_struct_type* type, const void* theirs, void* ours);

/* Fills in the fields that both sides know, but for the struct_size. */
ingot_status ingot_write_struct(const ingot_struct_type* type, const void* ours, void* theirs);

#ifdef __cplusplus
}
#endif

#endif
