/* The device's side of a set of weights, and the table that the core calls. */
#include "runtime/core/structs.h"
#include "runtime/gpu/driver.h"

#include <stdlib.h>

void* ingot_host_array(int64_t count, size_t element_bytes) {
  return calloc((size_t)count + 1, element_bytes);
}

ingot_status ingot_device_allocate(ingot_device* device, uint64_t bytes, const char* what,
                                   void** memory) {
  const uint64_t padded = bytes > INT64_MAX ? bytes : bytes + INGOT_ABI_ALIGNMENT;
  return device->driver->allocate(device, padded, what, memory);
}

static void raise_to(int32_t* most, int32_t value) { *most = value > *most ? value : *most; }

static void measure_steps(ingot_device* device) {
  const ingot_artifact* artifact = device->artifact;
  for (int32_t e = 0; e < artifact->entry_count; e++) {
    const ingot_abi_gpu_entry* entry = &artifact->gpu->entries[e];
    raise_to(&device->most_values, entry->value_count);
    raise_to(&device->most_tensors,
             artifact->entries[e].input_count + artifact->entries[e].output_count);
    for (int32_t s = 0; s < entry->step_count; s++) {
      raise_to(&device->most_places, entry->steps[s].place_count);
      raise_to(&device->most_step_values, entry->steps[s].value_count);
      device->has_products |= entry->steps[s].kind == INGOT_ABI_PRODUCT;
    }
  }
}

/* Each variable is an allocation of its own, since OpenCL limits one to a part of the memory. */
static ingot_status place_weights(ingot_device* device) {
  const ingot_artifact* artifact = device->artifact;
  for (int32_t i = 0; i < artifact->variable_count; i++)
    INGOT_TRY(ingot_device_allocate(device, (uint64_t)artifact->variables[i].resident_bytes,
                                    "weights", &device->variables[i]));
  const uint64_t bytes = (uint64_t)artifact->gpu->constant_bytes;
  INGOT_TRY(ingot_device_allocate(device, bytes, "constants", &device->constants));
  if (bytes != 0)
    INGOT_TRY(device->driver->upload(device->queue, (ingot_address){device->constants, 0},
                                     artifact->gpu->constants, bytes));
  return device->driver->wait(device->queue);
}

static void close_device(ingot_device* device) {
  const ingot_driver* driver = device->driver;
  if (device->variables && driver->enter(device) == INGOT_OK) {
    for (int32_t i = 0; i < device->artifact->variable_count; i++)
      if (device->variables[i])
        driver->release(device->variables[i]);
    if (device->constants)
      driver->release(device->constants);
    driver->leave(device);
  }
  driver->close(device);
  free((void*)device->variables);
  free(device);
}

static ingot_status prepare(ingot_device* device, const ingot_weights_options* options) {
  measure_steps(device);
  INGOT_TRY(device->driver->open(device, options));
  device->variables = (void**)ingot_host_array(device->artifact->variable_count, sizeof(void*));
  if (!device->variables)
    return INGOT_FAIL_HOST_MEMORY();
  INGOT_TRY(device->driver->enter(device));
  const ingot_status status = place_weights(device);
  device->driver->leave(device);
  return status;
}

static ingot_status open_device(const ingot_artifact* artifact,
                                const ingot_weights_options* options, ingot_device** opened) {
  ingot_device* device = calloc(1, sizeof *device);
  if (!device)
    return INGOT_FAIL_HOST_MEMORY();
  device->artifact = artifact;
  device->driver =
      artifact->gpu->api == INGOT_DEVICE_CUDA ? &ingot_cuda_driver : &ingot_opencl_driver;
  const ingot_status status = prepare(device, options);
  if (status == INGOT_OK)
    *opened = device;
  else
    close_device(device);
  return status;
}

/* Copies a variable in from `from`, or else out to `to`. */
static ingot_status transfer(ingot_device* device, int32_t variable, const void* from, void* to) {
  const ingot_driver* driver = device->driver;
  const uint64_t bytes = (uint64_t)device->artifact->variables[variable].resident_bytes;
  if (bytes == 0)
    return INGOT_OK;
  const ingot_address address = {device->variables[variable], 0};
  INGOT_TRY(driver->enter(device));
  ingot_status status = from ? driver->upload(device->queue, address, from, bytes)
                             : driver->download(device->queue, to, address, bytes);
  if (status == INGOT_OK)
    status = driver->wait(device->queue);
  driver->leave(device);
  return status;
}

static ingot_status store(ingot_device* device, int32_t variable, const void* data) {
  return transfer(device, variable, data, NULL);
}

static ingot_status fetch(ingot_device* device, int32_t variable, void* data) {
  return transfer(device, variable, NULL, data);
}

void ingot_gpu_enable(void) {
  static const ingot_accelerator accelerator = {.open = open_device,
                                                .close = close_device,
                                                .store = store,
                                                .fetch = fetch,
                                                .start = ingot_session_start,
                                                .stop = ingot_session_stop,
                                                .run = ingot_session_run};
  ingot_internal_set_accelerator(&accelerator);
}

ingot_status ingot_gpu_describe(const ingot_weights* weights, ingot_gpu_info* info) {
  INGOT_REQUIRE(weights);
  INGOT_REQUIRE(info);
  const ingot_device* device = ingot_internal_device(weights);
  if (!device)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "model '%s' was compiled for a CPU",
                      ingot_weights_artifact(weights)->name);
  const ingot_gpu_info ours = {.device = device->artifact->gpu->api,
                               .name = device->name,
                               .context = device->context,
                               .device_id = device->id,
                               .library_products = device->library_products,
                               .graph_launches = device->graph_launches};
  return ingot_write_struct(INGOT_OPTIONAL_FIELDS(ingot_gpu_info), &ours, info);
}
