#include "runtime/core/weights.h"

#include "runtime/core/artifact.h"
#include "runtime/core/cpu.h"
#include "runtime/core/group.h"
#include "runtime/core/internal.h"
#include "runtime/core/memory.h"
#include "runtime/core/structs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Memory ---- */

/* An optimizer sweeps a parameter and its moments together. Were they a multiple of a page apart,
 * they would compete for cache sets and their loads would wait on each other's stores. A step of 25
 * lines visits all 64 lines of a page, and keeps any few successive variables far apart. */
enum {
  PAGE = INGOT_SMALLEST_PAGE,
  LARGE_VARIABLE = 4 * PAGE,
  STAGGER_STEP = 25 * INGOT_ABI_ALIGNMENT
};

typedef struct weights_plan {
  ingot_layout layout;
  uint64_t variables;
  uint64_t states;
  uint64_t large_count;
  int32_t ranks;
} weights_plan;

/* The elements in each rank's part of a sharded variable. */
static int64_t part_length(const ingot_abi_variable* variable, int32_t ranks) {
  return (variable->values + ranks - 1) / ranks;
}

static size_t part_bytes(const ingot_abi_variable* variable, int32_t ranks) {
  return (size_t)part_length(variable, ranks) * ingot_dtype_bytes(variable->tensor.dtype);
}

static weights_plan plan_header(const ingot_artifact* artifact, int32_t ranks) {
  weights_plan plan = {.ranks = ranks};
  ingot_layout_add(&plan.layout, 1, sizeof(ingot_weights));
  plan.variables = ingot_layout_add(&plan.layout, artifact->variable_count, sizeof(void*));
  plan.states = ingot_layout_add(&plan.layout, artifact->variable_count, sizeof(ingot_value_state));
  return plan;
}

static uint64_t plan_variable(weights_plan* plan, const ingot_abi_variable* variable) {
  const int64_t bytes =
      variable->is_sharded ? (int64_t)part_bytes(variable, plan->ranks) : variable->resident_bytes;
  if (bytes >= LARGE_VARIABLE) {
    const uint64_t wanted = plan->large_count++ * STAGGER_STEP;
    ingot_layout_add(&plan->layout, 1, (wanted - plan->layout.bytes) % PAGE);
  }
  return ingot_layout_add(&plan->layout, bytes, 1);
}

static ingot_layout whole_layout(const ingot_artifact* artifact, int32_t ranks) {
  weights_plan plan = plan_header(artifact, ranks);
  for (int32_t i = 0; i < artifact->variable_count && !artifact->gpu; i++)
    if (!artifact->variables[i].is_prepared)
      plan_variable(&plan, &artifact->variables[i]);
  return plan.layout;
}

ingot_status ingot_weights_bytes(const ingot_artifact* artifact, uint64_t* bytes) {
  INGOT_REQUIRE(bytes);
  INGOT_TRY(ingot_check_artifact(artifact));
  return ingot_layout_bytes(whole_layout(ingot_best_variant(artifact), 1), "weights",
                            artifact->name, bytes);
}

static _Atomic(const ingot_accelerator*) enabled_accelerator;

void ingot_internal_set_accelerator(const ingot_accelerator* accelerator) {
  atomic_store(&enabled_accelerator, accelerator);
}

ingot_device* ingot_internal_device(const ingot_weights* weights) { return weights->device; }

static ingot_status open_device(ingot_weights* weights, const ingot_weights_options* options) {
  const ingot_artifact* artifact = weights->artifact;
  if (!artifact->gpu) {
    if (options->device_index == 0 && !options->device_context)
      return INGOT_OK;
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "a device was chosen, but model '%s' was compiled for %s, which is a CPU",
                      artifact->name, artifact->target);
  }
  weights->accelerator = atomic_load(&enabled_accelerator);
  if (!weights->accelerator)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' was compiled for %s; link libingot_gpu and call "
                      "ingot_gpu_enable()",
                      artifact->name, artifact->target);
  return weights->accelerator->open(artifact, options, &weights->device);
}

static ingot_status check_ranks(const ingot_artifact* artifact, int32_t ranks) {
  if (ranks == 1)
    return INGOT_OK;
  if (artifact->gpu)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' was compiled for %s, but only CPUs can form a group",
                      artifact->name, artifact->target);
  for (int32_t i = 0; i < artifact->size_count; i++)
    if (artifact->sizes[i].source == INGOT_ABI_FROM_RANK_COUNT)
      return INGOT_OK;
  return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                    "model '%s' has no collective op, so its %d ranks would each go their own way; "
                    "wrap its optimizer in optim::DataParallel",
                    artifact->name, ranks);
}

static void place_variables(ingot_weights* weights, weights_plan* plan, ingot_block block) {
  const ingot_artifact* artifact = weights->artifact;
  for (int32_t i = 0; i < artifact->variable_count; i++) {
    const ingot_abi_variable* variable = &artifact->variables[i];
    if (variable->is_prepared)
      weights->variables[i] = (void*)variable->embedded;
    else
      weights->variables[i] =
          artifact->gpu ? NULL : ingot_block_at(block, plan_variable(plan, variable));
    weights->states[i] = variable->is_prepared ? INGOT_VALUE_SET : INGOT_VALUE_UNSET;
  }
}

static ingot_status copy_embedded_values(ingot_weights* weights) {
  for (int32_t i = 0; i < weights->exported->variable_count; i++) {
    const ingot_abi_variable* variable = &weights->exported->variables[i];
    if (variable->embedded && !variable->is_prepared)
      INGOT_TRY(ingot_internal_store_variable(weights, i, variable->embedded));
  }
  return INGOT_OK;
}

ingot_status ingot_weights_create(const ingot_artifact* artifact,
                                  const ingot_weights_options* options, ingot_weights** weights) {
  INGOT_REQUIRE(weights);
  *weights = NULL;
  INGOT_TRY(ingot_check_artifact(artifact));
  const ingot_artifact* variant = ingot_best_variant(artifact);
  /* Contexts come from weights, so this one check guards packing and every call. */
  INGOT_TRY(ingot_check_cpu(variant));
  ingot_weights_options settings;
  INGOT_TRY(ingot_read_struct(INGOT_OPTIONAL_FIELDS(ingot_weights_options), options, &settings));
  const int32_t ranks = ingot_group_size(settings.group);
  INGOT_TRY(check_ranks(variant, ranks));
  ingot_block block;
  INGOT_TRY(ingot_block_obtain(whole_layout(variant, ranks), settings.memory, settings.memory_bytes,
                               "weights", variant->name, &block));

  weights_plan plan = plan_header(variant, ranks);
  ingot_weights* created = ingot_block_at(block, 0);
  *created = (ingot_weights){
      .exported = artifact,
      .artifact = variant,
      .allocation = block.allocation,
      .variables = (void**)ingot_block_at(block, plan.variables),
      .group = ranks > 1 ? settings.group : NULL,
      .states = ingot_block_at(block, plan.states),
  };
  place_variables(created, &plan, block);
  ingot_status status = open_device(created, &settings);
  if (status != INGOT_OK) {
    free(block.allocation);
    return status;
  }
  status = copy_embedded_values(created);
  if (status == INGOT_OK)
    *weights = created;
  else
    ingot_weights_destroy(created);
  return status;
}

void ingot_weights_destroy(ingot_weights* weights) {
  if (!weights)
    return;
  if (weights->device)
    weights->accelerator->close(weights->device);
  free(weights->writable_copies);
  free(weights->allocation);
}

/* All prepared variables move at once, so that a load cannot fail half way. */
ingot_status ingot_internal_make_writable(ingot_weights* weights, int32_t variable) {
  const ingot_artifact* artifact = weights->artifact;
  if (!artifact->variables[variable].is_prepared || weights->writable_copies)
    return INGOT_OK;
  if (!weights->allocation)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "'%s' is embedded in model '%s', and the caller's memory has no room for "
                      "another value; let the runtime allocate the weights",
                      artifact->variables[variable].tensor.name, artifact->name);
  weights_plan whole = {.ranks = 1};
  for (int32_t i = 0; i < artifact->variable_count; i++)
    if (artifact->variables[i].is_prepared)
      plan_variable(&whole, &artifact->variables[i]);
  ingot_block block;
  INGOT_TRY(ingot_block_obtain(whole.layout, NULL, 0, "weights", artifact->name, &block));
  weights->writable_copies = block.allocation;
  weights_plan plan = {.ranks = 1};
  for (int32_t i = 0; i < artifact->variable_count; i++) {
    const ingot_abi_variable* moved = &artifact->variables[i];
    if (moved->is_prepared)
      weights->variables[i] = memcpy(ingot_block_at(block, plan_variable(&plan, moved)),
                                     moved->embedded, (size_t)moved->resident_bytes);
  }
  return INGOT_OK;
}

const ingot_artifact* ingot_weights_artifact(const ingot_weights* weights) {
  return weights ? weights->exported : NULL;
}

ingot_group* ingot_weights_group(const ingot_weights* weights) {
  return weights ? weights->group : NULL;
}

/* ---- The guard ---- */

enum { WRITER = -1 };

ingot_status ingot_internal_acquire_weights(ingot_weights* weights, ingot_access access,
                                            const char* user) {
  int users = 0;
  while (!atomic_compare_exchange_weak_explicit(&weights->users, &users,
                                                access == INGOT_ACCESS_WRITE ? WRITER : users + 1,
                                                memory_order_acquire, memory_order_relaxed)) {
    if (users == WRITER)
      return INGOT_FAIL(INGOT_BUSY, "%s: another thread is writing the weights", user);
    if (users > 0 && access == INGOT_ACCESS_WRITE)
      return INGOT_FAIL(INGOT_BUSY, "%s: cannot write the weights while another thread reads them",
                        user);
  }
  return INGOT_OK;
}

void ingot_internal_release_weights(ingot_weights* weights, ingot_access access) {
  if (access == INGOT_ACCESS_WRITE) {
    atomic_fetch_add_explicit(&weights->writes, 1, memory_order_relaxed);
    atomic_store_explicit(&weights->users, 0, memory_order_release);
  } else {
    atomic_fetch_sub_explicit(&weights->users, 1, memory_order_release);
  }
}

/* ---- Values ---- */

bool ingot_internal_was_set(const ingot_weights* weights, int32_t variable) {
  const ingot_value_state state = weights->states[variable];
  return state == INGOT_VALUE_SET || state == INGOT_VALUE_SPOILED;
}

ingot_status ingot_internal_require_value(const ingot_weights* weights, int32_t variable,
                                          const char* user) {
  const ingot_value_state state = weights->states[variable];
  if (state == INGOT_VALUE_SET)
    return INGOT_OK;
  const ingot_abi_variable* declared = &weights->artifact->variables[variable];
  ingot_internal_set_error("%s: %s '%s' ", user,
                           declared->role == INGOT_STATE ? "state" : "parameter",
                           declared->tensor.name);
  if (state == INGOT_VALUE_SPOILED)
    ingot_internal_append_error("was left half updated by a failed call; load or set it again");
  else if (state == INGOT_VALUE_MISSING)
    ingot_internal_append_error("has no value, since %s lacks that tensor", weights->lacking_file);
  else
    ingot_internal_append_error("has no value; load a weights file or set it");
  return INGOT_INVALID_STATE;
}

void ingot_internal_note_missing(ingot_weights* weights, int32_t variable, const char* path) {
  if (ingot_internal_was_set(weights, variable))
    return;
  /* One name serves all variables: what is still unset was absent from the latest file too. Of a
   * long path, the end says most. */
  const size_t room = sizeof weights->lacking_file - sizeof "...";
  const size_t length = strlen(path);
  const size_t cut = length > room ? length - room : 0;
  (void)snprintf(weights->lacking_file, sizeof weights->lacking_file, "%s%s", cut ? "..." : "",
                 path + cut);
  weights->states[variable] = INGOT_VALUE_MISSING;
}

static bool is_in_parts(const ingot_weights* weights, int32_t variable) {
  return weights->group && weights->artifact->variables[variable].is_sharded;
}

const void* ingot_internal_row_major_data(const ingot_weights* weights, int32_t variable) {
  const bool is_plain =
      !weights->artifact->variables[variable].pack && !is_in_parts(weights, variable);
  return is_plain ? weights->variables[variable] : NULL;
}

static void store_part(const ingot_abi_variable* variable, const ingot_group* group, char* to,
                       const char* whole) {
  const size_t bytes = part_bytes(variable, group->size);
  const size_t start = bytes * (size_t)group->rank;
  const size_t end = part_bytes(variable, 1);
  memset(to, 0, bytes);
  if (start < end)
    memcpy(to, whole + start, end - start < bytes ? end - start : bytes);
}

static ingot_status fetch_parts(const ingot_abi_variable* variable, ingot_group* group, void* whole,
                                const void* part) {
  if (variable->values == 0)
    return INGOT_OK;
  void* parts = malloc(part_bytes(variable, group->size) * (size_t)group->size);
  if (!parts) {
    ingot_group_desert(group);
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "there is no memory to gather '%s' in",
                      variable->tensor.name);
  }
  const ingot_status status =
      ingot_group_exchange(group, INGOT_ABI_ALL_GATHER, variable->tensor.dtype,
                           part_length(variable, group->size), part, parts);
  if (status == INGOT_OK)
    memcpy(whole, parts, part_bytes(variable, 1));
  free(parts);
  return status;
}

static void copy_variable(const ingot_abi_tensor* tensor, ingot_abi_relayout relayout, void* to,
                          const void* from) {
  size_t bytes = ingot_dtype_bytes(tensor->dtype);
  for (int32_t axis = 0; axis < tensor->rank; axis++)
    bytes *= (size_t)tensor->axes[axis].extent;
  if (bytes == 0)
    return; /* the caller's pointer may be null */
  if (relayout)
    relayout(to, from);
  else
    memcpy(to, from, bytes);
}

ingot_status ingot_internal_store_variable(ingot_weights* weights, int32_t variable,
                                           const void* data) {
  const ingot_abi_variable* declared = &weights->artifact->variables[variable];
  ingot_status status = INGOT_OK;
  if (weights->device)
    status = weights->accelerator->store(weights->device, variable, data);
  else if (is_in_parts(weights, variable))
    store_part(declared, weights->group, weights->variables[variable], data);
  else
    copy_variable(&declared->tensor, declared->pack, weights->variables[variable], data);
  weights->states[variable] = status == INGOT_OK ? INGOT_VALUE_SET : INGOT_VALUE_SPOILED;
  return status;
}

ingot_status ingot_internal_fetch_variable(const ingot_weights* weights, int32_t variable,
                                           void* data) {
  if (weights->device)
    return weights->accelerator->fetch(weights->device, variable, data);
  const ingot_abi_variable* declared = &weights->artifact->variables[variable];
  if (is_in_parts(weights, variable))
    return fetch_parts(declared, weights->group, data, weights->variables[variable]);
  copy_variable(&declared->tensor, declared->unpack, data, weights->variables[variable]);
  return INGOT_OK;
}

static ingot_status check_value(const ingot_abi_tensor* declared, const ingot_tensor* value) {
  size_t stride = 0;
  size_t bytes = 0;
  INGOT_TRY(ingot_internal_tensor_stride(value, 1, &stride));
  INGOT_TRY(ingot_internal_check_tensor(value, declared->name, &bytes));
  int64_t shape[INGOT_MAX_RANK];
  ingot_declared_shape(declared, shape);
  if (value->dtype != declared->dtype || value->rank != declared->rank ||
      memcmp(value->shape, shape, (size_t)declared->rank * sizeof shape[0]) != 0)
    return INGOT_FAIL(
        INGOT_INVALID_ARGUMENT, "variable '%s' is %s %s, but the tensor is %s %s", declared->name,
        ingot_dtype_name(declared->dtype), ingot_internal_shape_text(declared->rank, shape).text,
        ingot_dtype_name(value->dtype), ingot_internal_shape_text(value->rank, value->shape).text);
  const size_t alignment = ingot_dtype_bytes(value->dtype);
  if (bytes != 0 && ((uintptr_t)value->data & (alignment - 1)) != 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the tensor for '%s' is not aligned to %zu bytes",
                      declared->name, alignment);
  return INGOT_OK;
}

/* Finds the variable, and checks that `value` can hold it. */
static ingot_status match_variable(const ingot_artifact* artifact, const char* name,
                                   const ingot_tensor* value, int32_t* variable) {
  for (int32_t i = 0; i < artifact->variable_count; i++) {
    const ingot_abi_tensor* declared = &artifact->variables[i].tensor;
    if (strcmp(declared->name, name) == 0) {
      *variable = i;
      return check_value(declared, value);
    }
  }
  return INGOT_FAIL(INGOT_NOT_FOUND, "model '%s' has no variable '%s'", artifact->name, name);
}

ingot_status ingot_weights_set(ingot_weights* weights, const char* name,
                               const ingot_tensor* value) {
  INGOT_REQUIRE(weights);
  INGOT_REQUIRE(name);
  INGOT_REQUIRE(value);
  int32_t variable = 0;
  INGOT_TRY(match_variable(weights->artifact, name, value, &variable));
  INGOT_TRY(ingot_internal_acquire_weights(weights, INGOT_ACCESS_WRITE, __func__));
  ingot_status status = ingot_internal_make_writable(weights, variable);
  if (status == INGOT_OK)
    status = ingot_internal_store_variable(weights, variable, value->data);
  ingot_internal_release_weights(weights, INGOT_ACCESS_WRITE);
  return status;
}

ingot_status ingot_weights_get(ingot_weights* weights, const char* name,
                               const ingot_tensor* value) {
  INGOT_REQUIRE(weights);
  INGOT_REQUIRE(name);
  INGOT_REQUIRE(value);
  int32_t variable = 0;
  INGOT_TRY(match_variable(weights->artifact, name, value, &variable));
  INGOT_TRY(ingot_internal_acquire_weights(weights, INGOT_ACCESS_READ, __func__));
  ingot_status status = ingot_internal_require_value(weights, variable, __func__);
  if (status == INGOT_OK)
    status = ingot_internal_fetch_variable(weights, variable, value->data);
  ingot_internal_release_weights(weights, INGOT_ACCESS_READ);
  return status;
}
