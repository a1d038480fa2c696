/* Checks and look-ups on an artifact's descriptor. */
#ifndef INGOT_RUNTIME_CORE_ARTIFACT_H
#define INGOT_RUNTIME_CORE_ARTIFACT_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

#include <stdbool.h>

/* Lets a context be measured on the stack. */
enum { INGOT_MAX_SIZES = 256 };

/* Fails unless this runtime can read the descriptor. Says nothing about running its code. */
ingot_status ingot_check_artifact(const ingot_artifact* artifact);

/* Fails unless 0 <= index < count. `kind` is "entry point", "input" and so on. */
ingot_status ingot_check_index(const ingot_artifact* artifact, const char* kind, int32_t index,
                               int32_t count);

/* Copies the extents, with -1 for the symbolic ones. */
void ingot_declared_shape(const ingot_abi_tensor* tensor, int64_t shape[INGOT_MAX_RANK]);

bool ingot_writes_weights(const ingot_abi_entry* entry);

#endif
