/* Calls an entry point on DLPack's tensors. The core checks all that is not peculiar to them. */
#include "runtime/core/abi_gpu.h"
#include "runtime/core/internal.h"
#include "runtime/core/structs.h"
#include "runtime/dlpack/convert.h"

#include <inttypes.h>

typedef struct dlpack_call {
  const ingot_artifact* artifact;
  int32_t index;
  ingot_entry_info entry;
  /* The first tensor, whose device all must share. Its name is null until there is one. */
  ingot_dlpack_subject first;
  int32_t device;
  int32_t device_id;
} dlpack_call;

static ingot_status begin(const ingot_context* context, int32_t index, dlpack_call* call) {
  ingot_internal_prepare_to_fail(context);
  *call = (dlpack_call){.artifact = ingot_internal_context_artifact(context),
                        .index = index,
                        .entry = INGOT_INIT(ingot_entry_info)};
  INGOT_TRY(ingot_describe_entry(call->artifact, index, &call->entry));
  if (call->entry.input_count + call->entry.output_count > INGOT_MAX_DLPACK_TENSORS)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: it has more than %d inputs and outputs; convert them with "
                      "ingot_tensor_from_dlpack",
                      call->entry.name, INGOT_MAX_DLPACK_TENSORS);
  return INGOT_OK;
}

static ingot_status share_device(dlpack_call* call, const ingot_dlpack_subject* subject,
                                 int32_t device, int32_t device_id) {
  if (!call->first.name) {
    call->first = *subject;
    call->device = device;
    call->device_id = device_id;
  }
  if (device != call->device)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject, "is on %s, but %s '%s' is on %s",
                              ingot_dlpack_device_name(device), call->first.role, call->first.name,
                              ingot_dlpack_device_name(call->device));
  if (device != INGOT_DEVICE_HOST && device_id != call->device_id)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, subject,
                              "is on device %" PRId32 ", but %s '%s' is on device %" PRId32,
                              device_id, call->first.role, call->first.name, call->device_id);
  return INGOT_OK;
}

/* Converts the inputs or the outputs. `views` has room for as many as the entry point declares. */
static ingot_status view_all(dlpack_call* call, int32_t role, const DLTensor* const* sources,
                             int32_t count, ingot_tensor* views) {
  const bool is_input = role == INGOT_INPUT;
  ingot_dlpack_subject subject = {.user = call->entry.name, .role = is_input ? "input" : "output"};
  const int32_t declared = is_input ? call->entry.input_count : call->entry.output_count;
  if (count != declared)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%s: the %s count must be %" PRId32 ", not %" PRId32,
                      subject.user, subject.role, declared, count);
  for (int32_t i = 0; i < count; i++) {
    ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
    INGOT_TRY((is_input ? ingot_describe_input : ingot_describe_output)(call->artifact, call->index,
                                                                        i, &info));
    subject.name = info.name;
    if (!sources)
      return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, &subject, "is in an array that is null");
    int32_t device = INGOT_DEVICE_HOST;
    INGOT_TRY(ingot_dlpack_view(&subject, sources[i], &views[i], &device));
    INGOT_TRY(share_device(call, &subject, device, sources[i]->device.device_id));
    if (info.dtype == INGOT_BOOL && views[i].dtype == INGOT_U8)
      views[i].dtype = INGOT_BOOL;
  }
  return INGOT_OK;
}

/* The core would refuse the wrong device too, but could not name a tensor. */
static ingot_status choose_device(const dlpack_call* call, ingot_call_options* settings) {
  if (!call->first.name)
    return INGOT_OK;
  const char* place = ingot_dlpack_device_name(call->device);
  const ingot_abi_gpu* gpu = call->artifact->gpu;
  if (call->device != INGOT_DEVICE_HOST && (!gpu || gpu->api != call->device))
    return INGOT_FAIL_SUBJECT(INGOT_UNSUPPORTED, &call->first,
                              "is on %s, but the model was compiled for %s", place,
                              call->artifact->target);
  if (settings->device != INGOT_DEVICE_HOST && settings->device != call->device)
    return INGOT_FAIL_SUBJECT(INGOT_INVALID_ARGUMENT, &call->first,
                              "is on %s, but the options name another device", place);
  settings->device = call->device;
  return INGOT_OK;
}

ingot_status ingot_output_shapes_dlpack(ingot_context* context, int32_t entry,
                                        const DLTensor* const* inputs, int32_t input_count,
                                        ingot_tensor* outputs, int32_t output_count) {
  INGOT_REQUIRE(context);
  dlpack_call call;
  INGOT_TRY(begin(context, entry, &call));
  ingot_tensor views[call.entry.input_count + 1];
  INGOT_TRY(view_all(&call, INGOT_INPUT, inputs, input_count, views));
  return ingot_output_shapes(context, entry, views, input_count, outputs, output_count);
}

ingot_status ingot_call_dlpack(ingot_context* context, int32_t entry, const DLTensor* const* inputs,
                               int32_t input_count, const DLTensor* const* outputs,
                               int32_t output_count, const ingot_call_options* options) {
  INGOT_REQUIRE(context);
  dlpack_call call;
  INGOT_TRY(begin(context, entry, &call));
  ingot_call_options settings;
  INGOT_TRY(ingot_read_struct(INGOT_OPTIONAL_FIELDS(ingot_call_options), options, &settings));
  settings.struct_size = sizeof settings;
  ingot_tensor views[call.entry.input_count + call.entry.output_count + 1];
  INGOT_TRY(view_all(&call, INGOT_INPUT, inputs, input_count, views));
  INGOT_TRY(view_all(&call, INGOT_OUTPUT, outputs, output_count, views + input_count));
  INGOT_TRY(choose_device(&call, &settings));
  return ingot_call(context, entry, views, input_count, views + input_count, output_count,
                    &settings);
}
