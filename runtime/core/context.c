#include "runtime/core/context.h"

#include "runtime/core/artifact.h"
#include "runtime/core/cpu.h"
#include "runtime/core/group.h"
#include "runtime/core/internal.h"
#include "runtime/core/memory.h"
#include "runtime/core/structs.h"
#include "runtime/core/weights.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The options with their defaults filled in, and where each array lies in the block. */
typedef struct context_plan {
  ingot_context_options options;
  int64_t limits[INGOT_MAX_SIZES];
  bool has_pool;
  uint64_t cache_bytes, workspace_bytes;
  ingot_layout layout;
  struct {
    uint64_t limits, sizes, extents, data, bytes, pool, scratch, workspace;
  } offsets;
} context_plan;

static ingot_status apply_limit(const ingot_artifact* artifact, const ingot_limit* limit,
                                int64_t* limits) {
  if (!limit->name)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "a limit has a null name");
  for (int32_t i = 0; i < artifact->size_count; i++) {
    const ingot_abi_size* size = &artifact->sizes[i];
    if (strcmp(size->name, limit->name) != 0)
      continue;
    if (limit->max != 0 && (limit->max < size->min || limit->max > size->max))
      return INGOT_FAIL(INGOT_OUT_OF_RANGE,
                        "the limit %s = %" PRId64 " is outside the compiled range %" PRId64
                        "..%" PRId64,
                        size->name, limit->max, size->min, size->max);
    limits[i] = limit->max != 0 ? limit->max : size->max;
    return INGOT_OK;
  }
  return INGOT_FAIL(INGOT_NOT_FOUND, "model '%s' has no named size '%s'", artifact->name,
                    limit->name);
}

static ingot_status resolve_limits(const ingot_artifact* artifact,
                                   const ingot_context_options* options, const ingot_group* group,
                                   int64_t* limits) {
  for (int32_t i = 0; i < artifact->size_count; i++)
    limits[i] = artifact->sizes[i].max;
  size_t stride = 0;
  INGOT_TRY(ingot_check_structs(INGOT_FIELDS_THROUGH(ingot_limit, max), options->limits,
                                options->limit_count, &stride));
  for (int32_t i = 0; i < options->limit_count; i++) {
    const void* limit = (const char*)options->limits + (stride * (size_t)i);
    INGOT_TRY(apply_limit(artifact, limit, limits));
  }
  for (int32_t i = 0; i < artifact->size_count; i++) {
    if (artifact->sizes[i].source == INGOT_ABI_FROM_RANK_COUNT)
      limits[i] = ingot_group_size(group);
    else if (artifact->sizes[i].source == INGOT_ABI_FROM_RANK)
      limits[i] = ingot_group_rank(group);
  }
  return INGOT_OK;
}

static int64_t axis_count(const ingot_abi_tensor* tensors, int32_t count) {
  int64_t axes = 0;
  for (int32_t i = 0; i < count; i++)
    axes += tensors[i].rank;
  return axes;
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

static void lay_out(const ingot_artifact* artifact, context_plan* plan) {
  /* Unsigned, so that a workspace size that has wrapped around counts as too large. */
  uint64_t tensors = 0;
  uint64_t axes = 0;
  plan->cache_bytes = artifact->cache_bytes ? (uint64_t)artifact->cache_bytes(plan->limits) : 0;
  uint64_t workspace = plan->cache_bytes;
  for (int32_t i = 0; i < artifact->entry_count; i++) {
    const ingot_abi_entry* entry = &artifact->entries[i];
    tensors = larger(tensors, (uint64_t)entry->input_count + (uint64_t)entry->output_count);
    axes = larger(axes, (uint64_t)(axis_count(entry->inputs, entry->input_count) +
                                   axis_count(entry->outputs, entry->output_count)));
    workspace = larger(workspace, (uint64_t)entry->workspace_bytes(plan->limits));
  }

  plan->workspace_bytes = workspace;

  const int32_t threads = plan->options.threads;
  ingot_layout* layout = &plan->layout;
  *layout = (ingot_layout){0};
  ingot_layout_add(layout, 1, sizeof(ingot_context));
  plan->offsets.limits = ingot_layout_add(layout, artifact->size_count, sizeof(int64_t));
  plan->offsets.sizes = ingot_layout_add(layout, artifact->size_count, sizeof(int64_t));
  plan->offsets.extents = ingot_layout_add(layout, (int64_t)axes, sizeof(int64_t));
  plan->offsets.data = ingot_layout_add(layout, (int64_t)tensors, sizeof(void*));
  plan->offsets.bytes = ingot_layout_add(layout, (int64_t)tensors, sizeof(size_t));
  plan->offsets.pool = ingot_layout_add(layout, plan->has_pool, ingot_pool_bytes(threads));
  plan->offsets.scratch = ingot_layout_add(layout, threads, (uint64_t)artifact->scratch_bytes);
  plan->offsets.workspace = ingot_layout_add(layout, !artifact->gpu, workspace);
}

static ingot_status check_real_time(const ingot_artifact* artifact, int32_t threads,
                                    int32_t ranks) {
  if (threads > 1)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "a real-time context has one thread, but %" PRId32 " were asked for",
                      threads);
  if (artifact->gpu || ranks > 1)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "model '%s' cannot run in real time: it waits for %s",
                      artifact->name, artifact->gpu ? "a GPU" : "other ranks");
  return INGOT_OK;
}

/* Runs generated code, so the CPU must have been checked. */
static ingot_status plan_context(const ingot_artifact* artifact,
                                 const ingot_context_options* options, const ingot_weights* weights,
                                 context_plan* plan) {
  ingot_context_options* settings = &plan->options;
  INGOT_TRY(ingot_read_struct(INGOT_OPTIONAL_FIELDS(ingot_context_options), options, settings));
  if (settings->threads < 0 || settings->threads > INGOT_MAX_THREADS)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the thread count %" PRId32 " is outside 0..%d",
                      settings->threads, INGOT_MAX_THREADS);
  const ingot_group* group = weights ? weights->group : settings->group;
  if (settings->real_time)
    INGOT_TRY(check_real_time(artifact, settings->threads, ingot_group_size(group)));
  if (settings->threads == 0)
    settings->threads = settings->real_time ? 1 : ingot_available_cores();
  plan->has_pool = settings->threads > 1 && !settings->parallel_for && !artifact->gpu;
  INGOT_TRY(resolve_limits(artifact, settings, group, plan->limits));
  lay_out(artifact, plan);
  return INGOT_OK;
}

ingot_status ingot_context_bytes(const ingot_artifact* artifact,
                                 const ingot_context_options* options, uint64_t* bytes) {
  INGOT_REQUIRE(bytes);
  INGOT_TRY(ingot_check_artifact(artifact));
  const ingot_artifact* variant = ingot_best_variant(artifact);
  INGOT_TRY(ingot_check_cpu(variant));
  context_plan plan;
  INGOT_TRY(plan_context(variant, options, NULL, &plan));
  return ingot_layout_bytes(plan.layout, "context", artifact->name, bytes);
}

uint64_t ingot_largest_workspace(const ingot_artifact* artifact) {
  context_plan plan;
  return plan_context(artifact, NULL, NULL, &plan) == INGOT_OK ? plan.workspace_bytes : 0;
}

/* A page's first use would stop a call for a fault, and a huge page's for a long one. */
static void make_resident(const ingot_artifact* artifact, ingot_block block, ingot_layout layout) {
  memset(block.base, 0, (size_t)layout.bytes);
  for (int32_t i = 0; i < artifact->variable_count; i++)
    if (artifact->variables[i].is_prepared)
      ingot_read_pages(artifact->variables[i].embedded,
                       (size_t)artifact->variables[i].resident_bytes);
}

static ingot_context* place_context(ingot_weights* weights, const context_plan* plan,
                                    ingot_block block) {
  if (plan->options.real_time)
    make_resident(weights->artifact, block, plan->layout);
  else if (!weights->device)
    ingot_block_clear(block, plan->offsets.workspace, plan->cache_bytes);
  ingot_context* context = ingot_block_at(block, 0);
  *context = (ingot_context){
      .artifact = weights->artifact,
      .weights = weights,
      .allocation = block.allocation,
      .pool = plan->has_pool ? ingot_block_at(block, plan->offsets.pool) : NULL,
      .limits = ingot_block_at(block, plan->offsets.limits),
      .is_real_time = plan->options.real_time != 0,
      .sizes = ingot_block_at(block, plan->offsets.sizes),
      .extents = ingot_block_at(block, plan->offsets.extents),
      .data = (void**)ingot_block_at(block, plan->offsets.data),
      .bytes = ingot_block_at(block, plan->offsets.bytes),
  };
  context->call = (ingot_abi_call){
      .sizes = context->sizes,
      .inputs = (const void* const*)context->data,
      .variables = weights->variables,
      .workspace = ingot_block_at(block, plan->offsets.workspace),
      .scratch = ingot_block_at(block, plan->offsets.scratch),
      .parallel_for = plan->has_pool ? ingot_pool_run : plan->options.parallel_for,
      .pool = plan->has_pool ? context->pool : plan->options.pool,
      .threads = plan->options.threads,
      .group = ingot_group_calls(weights->group),
  };
  memcpy(context->limits, plan->limits, (size_t)weights->artifact->size_count * sizeof(int64_t));
  return context;
}

static ingot_status advise_limits(const ingot_artifact* artifact, ingot_status status) {
  if (status == INGOT_OUT_OF_MEMORY && artifact->size_count > 0)
    ingot_internal_append_error("; lower limits on the named sizes would make it smaller");
  return status;
}

ingot_status ingot_context_create(ingot_weights* weights, const ingot_context_options* options,
                                  ingot_context** context) {
  INGOT_REQUIRE(context);
  *context = NULL;
  INGOT_REQUIRE(weights);
  const ingot_artifact* artifact = weights->artifact;
  context_plan plan;
  INGOT_TRY(plan_context(artifact, options, weights, &plan));
  ingot_block block;
  INGOT_TRY(advise_limits(artifact, ingot_block_obtain(plan.layout, plan.options.memory,
                                                       plan.options.memory_bytes, "context",
                                                       artifact->name, &block)));

  ingot_context* created = place_context(weights, &plan, block);
  ingot_status status = INGOT_OK;
  if (plan.has_pool)
    status = ingot_pool_start(created->pool, plan.options.threads);
  if (weights->device)
    status = advise_limits(
        artifact, weights->accelerator->start(weights->device, plan.limits, plan.workspace_bytes,
                                              plan.cache_bytes, &created->session));
  if (status == INGOT_OK)
    *context = created;
  else
    free(block.allocation);
  return status;
}

void ingot_context_destroy(ingot_context* context) {
  if (!context)
    return;
  if (context->pool)
    ingot_pool_stop(context->pool);
  if (context->session)
    context->weights->accelerator->stop(context->session);
  free(context->allocation);
}

void ingot_observe(ingot_context* context, ingot_abi_observer* observer) {
  context->call.observer = observer;
}

const ingot_artifact* ingot_internal_context_artifact(const ingot_context* context) {
  return context->weights->exported;
}

ingot_weights* ingot_internal_context_weights(const ingot_context* context) {
  return context->weights;
}

uint64_t ingot_internal_weights_revision(const ingot_context* context) {
  return atomic_load_explicit(&context->weights->writes, memory_order_relaxed);
}

int64_t ingot_internal_context_limit(const ingot_context* context, const char* name) {
  for (int32_t size = 0; size < context->artifact->size_count; size++)
    if (strcmp(context->artifact->sizes[size].name, name) == 0)
      return context->limits[size];
  return -1;
}
