/* Checks a call's arguments and runs the entry point. Generated code trusts all that it is given,
 * so every check is here. Nothing allocates, and the work of a message is done only on failure. */
#include "runtime/core/abi_gpu.h"
#include "runtime/core/artifact.h"
#include "runtime/core/context.h"
#include "runtime/core/group.h"
#include "runtime/core/internal.h"
#include "runtime/core/structs.h"
#include "runtime/core/weights.h"

#include <inttypes.h>
#include <string.h>

#define COLD __attribute__((cold, noinline))

/* ---- An entry's tensors, numbered inputs first ---- */

static int32_t tensor_count(const ingot_abi_entry* entry) {
  return entry->input_count + entry->output_count;
}

static const ingot_abi_tensor* declared_tensor(const ingot_abi_entry* entry, int32_t tensor) {
  return tensor < entry->input_count ? &entry->inputs[tensor]
                                     : &entry->outputs[tensor - entry->input_count];
}

static const char* tensor_role(const ingot_abi_entry* entry, int32_t tensor) {
  return tensor < entry->input_count ? "input" : "output";
}

/* The caller's array of inputs or of outputs. */
typedef struct tensor_array {
  const ingot_tensor* tensors;
  size_t stride;
  int32_t count;
  int32_t first; /* the number of its first tensor */
} tensor_array;

static const ingot_tensor* given_tensor(const tensor_array* array, int32_t index) {
  return ingot_tensor_at(array->tensors, array->stride, index);
}

/* ---- Messages ---- */

/* Starts a message with "predict: input 'x' ". */
COLD static void blame(const ingot_abi_entry* entry, int32_t tensor) {
  ingot_internal_set_error("%s: %s '%s' ", entry->name, tensor_role(entry, tensor),
                           declared_tensor(entry, tensor)->name);
}

#define FAIL_TENSOR(status, entry, tensor, ...)                                                    \
  (blame(entry, tensor), ingot_internal_append_error(__VA_ARGS__), (status))

COLD static void append_declared_shape(const ingot_abi_tensor* tensor) {
  ingot_internal_append_error("[");
  for (int32_t axis = 0; axis < tensor->rank; axis++)
    ingot_internal_append_error("%s%s", axis == 0 ? "" : ", ", tensor->axes[axis].text);
  ingot_internal_append_error("]");
}

/* The name of the first input that has `size` as an extent. */
COLD static const char* source_of_size(const ingot_abi_entry* entry, int32_t size) {
  for (int32_t input = 0; input < entry->input_count; input++)
    for (int32_t axis = 0; axis < entry->inputs[input].rank; axis++)
      if (entry->inputs[input].axes[axis].size == size)
        return entry->inputs[input].name;
  return "";
}

COLD static void report_shape(const ingot_abi_entry* entry, int32_t tensor,
                              const ingot_tensor* given) {
  blame(entry, tensor);
  ingot_internal_append_error("must have shape ");
  append_declared_shape(declared_tensor(entry, tensor));
  if (given->rank < 0 || given->rank > INGOT_MAX_RANK)
    ingot_internal_append_error(", but has rank %" PRId64, given->rank);
  else
    ingot_internal_append_error(", but has %s",
                                ingot_internal_shape_text(given->rank, given->shape).text);
}

COLD static void append_sizes(const ingot_context* context, const ingot_abi_entry* entry) {
  for (int32_t i = 0; i < entry->size_count; i++) {
    const int32_t size = entry->sizes[i];
    ingot_internal_append_error("%s input '%s' gives %s = %" PRId64, i == 0 ? ", where" : " and",
                                source_of_size(entry, size), context->artifact->sizes[size].name,
                                context->sizes[size]);
  }
}

COLD static void report_size(const ingot_context* context, const ingot_abi_entry* entry,
                             int32_t size) {
  const ingot_abi_size* declared = &context->artifact->sizes[size];
  const int64_t value = context->sizes[size];
  ingot_internal_set_error("%s: input '%s' has %s = %" PRId64 ", ", entry->name,
                           source_of_size(entry, size), declared->name, value);
  if (value < declared->min || value > declared->max)
    ingot_internal_append_error("outside the compiled range %" PRId64 "..%" PRId64, declared->min,
                                declared->max);
  else
    ingot_internal_append_error("above this context's limit of %" PRId64, context->limits[size]);
}

COLD static void report_check(const ingot_abi_check* check, const int64_t* values) {
  ingot_internal_set_error("%s%s", check->location, check->location[0] != '\0' ? ": " : "");
  const char* rest = check->message;
  for (int32_t i = 0; i < check->value_count && i < INGOT_ABI_CHECK_VALUES; i++) {
    const char* hole = strstr(rest, "{}");
    if (!hole)
      break;
    ingot_internal_append_error("%.*s%" PRId64, (int)(hole - rest), rest, values[i]);
    rest = hole + 2;
  }
  ingot_internal_append_error("%s", rest);
}

/* ---- Types and shapes ---- */

static ingot_status view_array(const ingot_abi_entry* entry, int32_t role,
                               const ingot_tensor* tensors, int32_t count, tensor_array* array) {
  const bool is_input = role == INGOT_INPUT;
  const int32_t expected = is_input ? entry->input_count : entry->output_count;
  if (count != expected)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: expected %" PRId32 " %s%s, but got %" PRId32,
                      entry->name, expected, is_input ? "input" : "output",
                      expected == 1 ? "" : "s", count);
  *array = (tensor_array){
      .tensors = tensors, .count = count, .first = is_input ? 0 : entry->input_count};
  return ingot_internal_tensor_stride(tensors, count, &array->stride);
}

/* Checks what does not depend on the named sizes. */
static ingot_status check_types(const ingot_abi_entry* entry, const tensor_array* array) {
  for (int32_t i = 0; i < array->count; i++) {
    const int32_t tensor = array->first + i;
    const ingot_abi_tensor* declared = declared_tensor(entry, tensor);
    const ingot_tensor* given = given_tensor(array, i);
    if (given->dtype != declared->dtype)
      return FAIL_TENSOR(INGOT_INVALID_ARGUMENT, entry, tensor, "must be %s, but is %s",
                         ingot_dtype_name(declared->dtype), ingot_dtype_name(given->dtype));
    bool fits = given->rank == declared->rank;
    for (int32_t axis = 0; fits && axis < declared->rank; axis++)
      fits = declared->axes[axis].extent < 0 || declared->axes[axis].extent == given->shape[axis];
    if (!fits) {
      report_shape(entry, tensor, given);
      return INGOT_INVALID_ARGUMENT;
    }
  }
  return INGOT_OK;
}

static void reset_sizes(ingot_context* context) {
  for (int32_t size = 0; size < context->artifact->size_count; size++) {
    const ingot_abi_size* declared = &context->artifact->sizes[size];
    context->sizes[size] =
        declared->source == INGOT_ABI_FROM_INPUT ? declared->min : context->limits[size];
  }
}

/* Goes backwards, so that the first axis to name a size is the one that binds it. */
static void bind_sizes(ingot_context* context, const ingot_abi_entry* entry,
                       const tensor_array* inputs) {
  reset_sizes(context);
  for (int32_t input = inputs->count - 1; input >= 0; input--) {
    const ingot_abi_tensor* declared = &entry->inputs[input];
    for (int32_t axis = declared->rank - 1; axis >= 0; axis--)
      if (declared->axes[axis].size >= 0)
        context->sizes[declared->axes[axis].size] = given_tensor(inputs, input)->shape[axis];
  }
}

/* Checks the bound sizes, and derives every tensor's extents and bytes from them. */
static ingot_status measure(ingot_context* context, const ingot_abi_entry* entry) {
  for (int32_t i = 0; i < entry->size_count; i++) {
    const int32_t size = entry->sizes[i];
    const int64_t value = context->sizes[size];
    if (value < context->artifact->sizes[size].min || value > context->limits[size]) {
      report_size(context, entry, size);
      return INGOT_OUT_OF_RANGE;
    }
  }
  entry->extents(context->sizes, context->extents);
  const int64_t* extents = context->extents;
  for (int32_t tensor = 0; tensor < tensor_count(entry); tensor++) {
    const ingot_abi_tensor* declared = declared_tensor(entry, tensor);
    if (!ingot_internal_dense_bytes(declared->dtype, declared->rank, extents,
                                    &context->bytes[tensor])) {
      blame(entry, tensor);
      ingot_internal_append_error("would have the impossible shape %s",
                                  ingot_internal_shape_text(declared->rank, extents).text);
      append_sizes(context, entry);
      return INGOT_OUT_OF_RANGE;
    }
    extents += declared->rank;
  }
  return INGOT_OK;
}

/* Compares shapes with the measured extents, and moves `extents` past them. */
static ingot_status check_extents(const ingot_context* context, const ingot_abi_entry* entry,
                                  const tensor_array* array, const int64_t** extents) {
  for (int32_t i = 0; i < array->count; i++) {
    const ingot_tensor* given = given_tensor(array, i);
    for (int64_t axis = 0; axis < given->rank; axis++) {
      if (given->shape[axis] != (*extents)[axis]) {
        report_shape(entry, array->first + i, given);
        ingot_internal_append_error(" rather than %s",
                                    ingot_internal_shape_text(given->rank, *extents).text);
        append_sizes(context, entry);
        return INGOT_INVALID_ARGUMENT;
      }
    }
    *extents += given->rank;
  }
  return INGOT_OK;
}

/* Binds the named sizes to the inputs, and points `output_extents` at what follows from them. */
static ingot_status accept_inputs(ingot_context* context, const ingot_abi_entry* entry,
                                  const tensor_array* inputs, const int64_t** output_extents) {
  INGOT_TRY(check_types(entry, inputs));
  bind_sizes(context, entry, inputs);
  INGOT_TRY(measure(context, entry));
  *output_extents = context->extents;
  return check_extents(context, entry, inputs, output_extents);
}

static void fill_shapes(const ingot_abi_tensor* declared, int32_t count, const int64_t* extents,
                        ingot_tensor* tensors, size_t stride) {
  for (int32_t i = 0; i < count; i++) {
    ingot_tensor* tensor = (ingot_tensor*)ingot_tensor_at(tensors, stride, i);
    tensor->dtype = declared[i].dtype;
    tensor->rank = declared[i].rank;
    for (int32_t axis = 0; axis < INGOT_MAX_RANK; axis++)
      tensor->shape[axis] = axis < declared[i].rank ? *extents++ : 0;
  }
}

/* ---- Data ---- */

static bool overlap(const ingot_context* context, int32_t a, int32_t b) {
  const uintptr_t start_a = (uintptr_t)context->data[a];
  const uintptr_t start_b = (uintptr_t)context->data[b];
  if (context->bytes[a] == 0 || context->bytes[b] == 0)
    return false;
  if (context->options.device == INGOT_DEVICE_OPENCL) /* handles, not addresses */
    return start_a == start_b;
  return start_a - start_b < context->bytes[b] || start_b - start_a < context->bytes[a];
}

static ingot_status check_data(const ingot_context* context, const ingot_abi_entry* entry) {
  for (int32_t tensor = 0; tensor < tensor_count(entry); tensor++) {
    if (context->bytes[tensor] == 0)
      continue;
    if (!context->data[tensor])
      return FAIL_TENSOR(INGOT_INVALID_ARGUMENT, entry, tensor, "has null data, but is not empty");
    const size_t alignment = ingot_dtype_bytes(declared_tensor(entry, tensor)->dtype);
    if (((uintptr_t)context->data[tensor] & (alignment - 1)) != 0)
      return FAIL_TENSOR(INGOT_INVALID_ARGUMENT, entry, tensor,
                         "must be aligned to %zu bytes, but is at %p", alignment,
                         context->data[tensor]);
  }
  for (int32_t output = entry->input_count; output < tensor_count(entry); output++)
    for (int32_t other = 0; other < output; other++)
      if (overlap(context, output, other))
        return FAIL_TENSOR(INGOT_INVALID_ARGUMENT, entry, output, "overlaps %s '%s'",
                           tensor_role(entry, other), declared_tensor(entry, other)->name);
  return INGOT_OK;
}

/* ---- Running ---- */

static void mark_written(ingot_weights* weights, const ingot_abi_entry* entry,
                         ingot_value_state state) {
  for (int32_t i = 0; i < entry->use_count; i++)
    if (entry->uses[i].writes)
      weights->states[entry->uses[i].variable] = state;
}

static ingot_status run_on_device(ingot_context* context, const ingot_abi_entry* entry,
                                  int32_t* failed) {
  ingot_device_call call = {.entry = (int32_t)(entry - context->artifact->entries),
                            .sizes = context->sizes,
                            .data = context->data,
                            .bytes = context->bytes,
                            .options = context->options,
                            .check_values = context->call.check_values};
  const ingot_status status = context->weights->accelerator->run(context->session, &call);
  if (status != INGOT_OK && status != INGOT_INVALID_ARGUMENT)
    mark_written(context->weights, entry, INGOT_VALUE_SPOILED);
  *failed = call.failed;
  return status;
}

/* Generated code runs on after its group has failed, on whatever its buffers hold. */
static ingot_status run_in_group(ingot_context* context, const ingot_abi_entry* entry,
                                 int32_t* failed) {
  ingot_group* group = context->weights->group;
  INGOT_TRY(ingot_group_check(group, entry->name));
  *failed = entry->run(&context->call);
  const ingot_status status = ingot_group_check(group, entry->name);
  if (status != INGOT_OK)
    mark_written(context->weights, entry, INGOT_VALUE_SPOILED);
  if (*failed != 0)
    ingot_group_desert(group);
  return status;
}

static ingot_status run_with_weights(ingot_context* context, const ingot_abi_entry* entry) {
  ingot_weights* weights = context->weights;
  for (int32_t i = 0; i < entry->use_count; i++) {
    const ingot_abi_use* use = &entry->uses[i];
    if (use->reads && weights->states[use->variable] != INGOT_VALUE_SET)
      return ingot_internal_require_value(weights, use->variable, entry->name);
  }

  context->call.outputs = context->data + entry->input_count;
  int32_t failed = 0;
  if (context->session)
    INGOT_TRY(run_on_device(context, entry, &failed));
  else if (entry->exchanges)
    INGOT_TRY(run_in_group(context, entry, &failed));
  else
    failed = entry->run(&context->call);
  if (failed == 0) {
    mark_written(weights, entry, INGOT_VALUE_SET);
    return INGOT_OK;
  }
  const ingot_abi_check* check = &entry->checks[failed - 1];
  if (check->after_write)
    mark_written(weights, entry, INGOT_VALUE_SPOILED);
  report_check(check, context->call.check_values);
  return INGOT_CHECK_FAILED;
}

/* The context holds the call's sizes, bytes and data. */
static ingot_status run(ingot_context* context, const ingot_abi_entry* entry) {
  INGOT_TRY(check_data(context, entry));
  if (entry->use_count == 0)
    return run_with_weights(context, entry);
  const ingot_access access = ingot_writes_weights(entry) ? INGOT_ACCESS_WRITE : INGOT_ACCESS_READ;
  INGOT_TRY(ingot_internal_acquire_weights(context->weights, access, entry->name));
  const ingot_status status = run_with_weights(context, entry);
  ingot_internal_release_weights(context->weights, access);
  return status;
}

static ingot_status read_options(const ingot_artifact* artifact, const ingot_abi_entry* entry,
                                 const ingot_call_options* options, ingot_call_options* settings) {
  *settings = (ingot_call_options){0};
  if (!options)
    return INGOT_OK;
  INGOT_TRY(ingot_read_struct(INGOT_OPTIONAL_FIELDS(ingot_call_options), options, settings));
  const int32_t api = artifact->gpu ? artifact->gpu->api : 0;
  if (settings->device != INGOT_DEVICE_HOST && settings->device != api)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: the device must be INGOT_DEVICE_HOST%s, but is %" PRId32, entry->name,
                      api == INGOT_DEVICE_CUDA     ? " or INGOT_DEVICE_CUDA"
                      : api == INGOT_DEVICE_OPENCL ? " or INGOT_DEVICE_OPENCL"
                                                   : "",
                      settings->device);
  if (settings->stream && !artifact->gpu)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the stream must be null on the host",
                      entry->name);
  return INGOT_OK;
}

void ingot_internal_prepare_to_fail(const ingot_context* context) {
  if (context->is_real_time)
    ingot_reserve_message();
}

/* Looks up the entry point and takes the context, which leave() gives back. */
static ingot_status enter(ingot_context* context, int32_t index, const ingot_call_options* options,
                          const ingot_abi_entry** entry) {
  const ingot_artifact* artifact = context->artifact;
  ingot_internal_prepare_to_fail(context);
  INGOT_TRY(ingot_check_index(artifact, "entry point", index, artifact->entry_count));
  *entry = &artifact->entries[index];
  ingot_call_options settings;
  INGOT_TRY(read_options(artifact, *entry, options, &settings));
  if (atomic_exchange_explicit(&context->is_busy, true, memory_order_acquire))
    return INGOT_FAIL(INGOT_BUSY,
                      "%s: the context is in use by another call; give each thread its own",
                      (*entry)->name);
  context->options = settings;
  return INGOT_OK;
}

static ingot_status leave(ingot_context* context, ingot_status status) {
  atomic_store_explicit(&context->is_busy, false, memory_order_release);
  return status;
}

/* ---- The ways in ---- */

static ingot_status call_with_tensors(ingot_context* context, const ingot_abi_entry* entry,
                                      const ingot_tensor* input_tensors, int32_t input_count,
                                      const ingot_tensor* output_tensors, int32_t output_count) {
  tensor_array inputs;
  tensor_array outputs;
  const int64_t* extents = NULL;
  INGOT_TRY(view_array(entry, INGOT_INPUT, input_tensors, input_count, &inputs));
  INGOT_TRY(view_array(entry, INGOT_OUTPUT, output_tensors, output_count, &outputs));
  INGOT_TRY(accept_inputs(context, entry, &inputs, &extents));
  INGOT_TRY(check_types(entry, &outputs));
  INGOT_TRY(check_extents(context, entry, &outputs, &extents));
  for (int32_t i = 0; i < inputs.count; i++)
    context->data[i] = given_tensor(&inputs, i)->data;
  for (int32_t i = 0; i < outputs.count; i++)
    context->data[outputs.first + i] = given_tensor(&outputs, i)->data;
  return run(context, entry);
}

ingot_status ingot_call(ingot_context* context, int32_t entry, const ingot_tensor* inputs,
                        int32_t input_count, const ingot_tensor* outputs, int32_t output_count,
                        const ingot_call_options* options) {
  INGOT_REQUIRE(context);
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(enter(context, entry, options, &found));
  return leave(context,
               call_with_tensors(context, found, inputs, input_count, outputs, output_count));
}

static ingot_status call_with_sizes(ingot_context* context, const ingot_abi_entry* entry,
                                    const int64_t* sizes, const void* const* inputs,
                                    void* const* outputs) {
  if ((!sizes && entry->size_count > 0) || (!inputs && entry->input_count > 0) ||
      (!outputs && entry->output_count > 0))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the array of sizes, inputs or outputs is null",
                      entry->name);
  reset_sizes(context);
  for (int32_t i = 0; i < entry->size_count; i++)
    context->sizes[entry->sizes[i]] = sizes[i];
  for (int32_t i = 0; i < entry->input_count; i++)
    context->data[i] = (void*)inputs[i];
  for (int32_t i = 0; i < entry->output_count; i++)
    context->data[entry->input_count + i] = outputs[i];
  INGOT_TRY(measure(context, entry));
  return run(context, entry);
}

ingot_status ingot_call_sized(ingot_context* context, const ingot_artifact* artifact, int32_t entry,
                              uint64_t signature, const int64_t* sizes, const void* const* inputs,
                              void* const* outputs, const ingot_call_options* options) {
  INGOT_REQUIRE(context);
  if (artifact != context->weights->exported) {
    ingot_internal_prepare_to_fail(context);
    INGOT_TRY(ingot_check_artifact(artifact));
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                      "a function of model '%s' was given a context of another model, '%s'",
                      artifact->name, context->artifact->name);
  }
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(enter(context, entry, options, &found));
  if (signature != found->signature)
    return leave(context, INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                                     "the header of model '%s' is from another version of it; "
                                     "compile this program again",
                                     artifact->name));
  return leave(context, call_with_sizes(context, found, sizes, inputs, outputs));
}

static ingot_status infer_outputs(ingot_context* context, const ingot_abi_entry* entry,
                                  const ingot_tensor* input_tensors, int32_t input_count,
                                  ingot_tensor* output_tensors, int32_t output_count) {
  tensor_array inputs;
  tensor_array outputs;
  const int64_t* extents = NULL;
  INGOT_TRY(view_array(entry, INGOT_INPUT, input_tensors, input_count, &inputs));
  INGOT_TRY(view_array(entry, INGOT_OUTPUT, output_tensors, output_count, &outputs));
  INGOT_TRY(accept_inputs(context, entry, &inputs, &extents));
  fill_shapes(entry->outputs, outputs.count, extents, output_tensors, outputs.stride);
  return INGOT_OK;
}

ingot_status ingot_output_shapes(ingot_context* context, int32_t entry, const ingot_tensor* inputs,
                                 int32_t input_count, ingot_tensor* outputs, int32_t output_count) {
  INGOT_REQUIRE(context);
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(enter(context, entry, NULL, &found));
  return leave(context, infer_outputs(context, found, inputs, input_count, outputs, output_count));
}

ingot_status ingot_input_shapes(ingot_context* context, int32_t entry, const int64_t* sizes,
                                ingot_tensor* inputs) {
  const ingot_abi_entry* found = NULL;
  INGOT_TRY(enter(context, entry, NULL, &found));
  reset_sizes(context);
  for (int32_t i = 0; i < found->size_count; i++)
    context->sizes[found->sizes[i]] = sizes[found->sizes[i]];
  const ingot_status status = measure(context, found);
  if (status == INGOT_OK)
    fill_shapes(found->inputs, found->input_count, context->extents, inputs, sizeof *inputs);
  return leave(context, status);
}
