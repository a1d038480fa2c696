#include "runtime/core/artifact.h"

#include "runtime/core/cpu.h"
#include "runtime/core/internal.h"
#include "runtime/core/structs.h"

#include <inttypes.h>
#include <string.h>

ingot_status ingot_check_artifact(const ingot_artifact* artifact) {
  if (!artifact)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the artifact is null");
  if (artifact->magic != INGOT_ABI_MAGIC || artifact->abi_version == 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "this is not an Ingot artifact");
  /* Of a newer layout only the magic and the version can be read. */
  if (artifact->abi_version > INGOT_ABI_VERSION)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "the artifact has ABI version %" PRIu32
                      ", but this runtime reads only up to version %u; update the runtime",
                      artifact->abi_version, INGOT_ABI_VERSION);
  if (artifact->size_count > INGOT_MAX_SIZES)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "model '%s' has %" PRId32 " named sizes; the limit is %d",
                      artifact->name, artifact->size_count, INGOT_MAX_SIZES);
  return INGOT_OK;
}

ingot_status ingot_check_index(const ingot_artifact* artifact, const char* kind, int32_t index,
                               int32_t count) {
  if (index < 0 || index >= count)
    return INGOT_FAIL(INGOT_NOT_FOUND, "model '%s' has no %s %" PRId32 "; the count is %" PRId32,
                      artifact->name, kind, index, count);
  return INGOT_OK;
}

void ingot_declared_shape(const ingot_abi_tensor* tensor, int64_t shape[INGOT_MAX_RANK]) {
  for (int32_t axis = 0; axis < tensor->rank; axis++)
    shape[axis] = tensor->axes[axis].extent;
}

bool ingot_internal_entry_writes(const ingot_artifact* artifact, int32_t entry, int32_t variable) {
  const ingot_abi_entry* found = &artifact->entries[entry];
  for (int32_t i = 0; i < found->use_count; i++)
    if (found->uses[i].variable == variable)
      return found->uses[i].writes;
  return false;
}

static ingot_status entry_at(const ingot_artifact* artifact, int32_t index,
                             const ingot_abi_entry** entry) {
  INGOT_TRY(ingot_check_artifact(artifact));
  INGOT_TRY(ingot_check_index(artifact, "entry point", index, artifact->entry_count));
  *entry = &artifact->entries[index];
  return INGOT_OK;
}

/* `ours` has what the tensor does not tell. */
static ingot_status describe_tensor(const ingot_abi_tensor* tensor, ingot_tensor_info ours,
                                    ingot_tensor_info* info) {
  ours.dtype = tensor->dtype;
  ours.rank = tensor->rank;
  ours.name = tensor->name;
  ingot_declared_shape(tensor, ours.shape);
  for (int32_t axis = 0; axis < tensor->rank; axis++)
    ours.shape_text[axis] = tensor->axes[axis].text;
  return ingot_write_struct(INGOT_OPTIONAL_FIELDS(ingot_tensor_info), &ours, info);
}

ingot_status ingot_describe_artifact(const ingot_artifact* artifact, ingot_artifact_info* info) {
  INGOT_REQUIRE(info);
  INGOT_TRY(ingot_check_artifact(artifact));
  const ingot_artifact* variant = ingot_best_variant(artifact);
  const ingot_artifact_info ours = {
      .abi_version = artifact->abi_version,
      .name = artifact->name,
      .target = variant->target,
      .cpu_features = variant->cpu_features,
      .size_count = artifact->size_count,
      .variable_count = artifact->variable_count,
      .entry_count = artifact->entry_count,
      .embeds_weights = artifact->embeds_weights,
  };
  return ingot_write_struct(INGOT_OPTIONAL_FIELDS(ingot_artifact_info), &ours, info);
}

ingot_status ingot_describe_size(const ingot_artifact* artifact, int32_t size,
                                 ingot_size_info* info) {
  INGOT_REQUIRE(info);
  INGOT_TRY(ingot_check_artifact(artifact));
  INGOT_TRY(ingot_check_index(artifact, "named size", size, artifact->size_count));
  const ingot_abi_size* found = &artifact->sizes[size];
  const ingot_size_info ours = {.name = found->name,
                                .min = found->min,
                                .max = found->max,
                                .per_context = found->source != INGOT_ABI_FROM_INPUT};
  return ingot_write_struct(INGOT_OPTIONAL_FIELDS(ingot_size_info), &ours, info);
}

ingot_status ingot_describe_variable(const ingot_artifact* artifact, int32_t variable,
                                     ingot_tensor_info* info) {
  INGOT_REQUIRE(info);
  INGOT_TRY(ingot_check_artifact(artifact));
  INGOT_TRY(ingot_check_index(artifact, "variable", variable, artifact->variable_count));
  const ingot_abi_variable* found = &artifact->variables[variable];
  const ingot_tensor_info ours = {
      .role = found->role, .storage = found->storage, .values = found->values};
  return describe_tensor(&found->tensor, ours, info);
}

ingot_status ingot_describe_entry(const ingot_artifact* artifact, int32_t entry,
                                  ingot_entry_info* info) {
  INGOT_REQUIRE(info);
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(entry_at(artifact, entry, &found));
  const ingot_entry_info ours = {
      .input_count = found->input_count,
      .output_count = found->output_count,
      .writes_weights = ingot_writes_weights(found),
      .name = found->name,
  };
  return ingot_write_struct(INGOT_OPTIONAL_FIELDS(ingot_entry_info), &ours, info);
}

ingot_status ingot_describe_input(const ingot_artifact* artifact, int32_t entry, int32_t input,
                                  ingot_tensor_info* info) {
  INGOT_REQUIRE(info);
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(entry_at(artifact, entry, &found));
  INGOT_TRY(ingot_check_index(artifact, "input", input, found->input_count));
  return describe_tensor(&found->inputs[input], (ingot_tensor_info){.role = INGOT_INPUT}, info);
}

ingot_status ingot_describe_output(const ingot_artifact* artifact, int32_t entry, int32_t output,
                                   ingot_tensor_info* info) {
  INGOT_REQUIRE(info);
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(entry_at(artifact, entry, &found));
  INGOT_TRY(ingot_check_index(artifact, "output", output, found->output_count));
  return describe_tensor(&found->outputs[output], (ingot_tensor_info){.role = INGOT_OUTPUT}, info);
}

ingot_status ingot_find_entry(const ingot_artifact* artifact, const char* name, int32_t* entry) {
  INGOT_REQUIRE(name);
  INGOT_REQUIRE(entry);
  INGOT_TRY(ingot_check_artifact(artifact));
  for (int32_t i = 0; i < artifact->entry_count; i++) {
    if (strcmp(artifact->entries[i].name, name) == 0) {
      *entry = i;
      return INGOT_OK;
    }
  }
  ingot_internal_set_error("model '%s' has no entry point '%s'", artifact->name, name);
  for (int32_t i = 0; i < artifact->entry_count; i++)
    ingot_internal_append_error("%s'%s'", i == 0 ? "; it has " : ", ", artifact->entries[i].name);
  return INGOT_NOT_FOUND;
}

bool ingot_writes_weights(const ingot_abi_entry* entry) {
  for (int32_t i = 0; i < entry->use_count; i++)
    if (entry->uses[i].writes)
      return true;
  return false;
}
