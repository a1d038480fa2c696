/* The device's side of a context. All that a call needs is allocated here. */
#include "runtime/gpu/driver.h"

#include <stdlib.h>
#include <string.h>

static ingot_status allocate_on_host(ingot_session* session) {
  const ingot_device* device = session->device;
  session->sizes = ingot_host_array(device->artifact->gpu->size_count, sizeof(int64_t));
  session->values = ingot_host_array(device->most_values, sizeof(int64_t));
  session->tensors = ingot_host_array(device->most_tensors, sizeof(ingot_address));
  session->places = ingot_host_array(device->most_places, sizeof(ingot_address));
  session->step_values = ingot_host_array(device->most_step_values, sizeof(int64_t));
  if (session->sizes && session->values && session->tensors && session->places &&
      session->step_values)
    return INGOT_OK;
  return INGOT_FAIL_HOST_MEMORY();
}

static uint64_t staging_bytes(ingot_session* session, const int64_t* limits) {
  const ingot_artifact* artifact = session->device->artifact;
  memcpy(session->sizes, limits, (size_t)artifact->size_count * sizeof(int64_t));
  uint64_t most = 0;
  for (int32_t i = 0; i < artifact->entry_count; i++) {
    artifact->gpu->entries[i].evaluate(session->sizes, session->values);
    const uint64_t bytes = (uint64_t)session->values[0];
    most = bytes > most ? bytes : most;
  }
  return most;
}

static ingot_status prepare(ingot_session* session, const int64_t* limits, uint64_t workspace_bytes,
                            uint64_t cache_bytes) {
  ingot_device* device = session->device;
  INGOT_TRY(allocate_on_host(session));
  INGOT_TRY(device->driver->start(session));
  INGOT_TRY(ingot_device_allocate(device, workspace_bytes, "workspace", &session->workspace));
  INGOT_TRY(ingot_device_allocate(device, staging_bytes(session, limits), "inputs and outputs",
                                  &session->staging));
  INGOT_TRY(ingot_device_allocate(device, INGOT_ABI_STATUS_SLOTS * sizeof(int64_t), "status",
                                  &session->status));
  if (cache_bytes != 0)
    INGOT_TRY(device->driver->clear(session->own_queue, session->workspace, cache_bytes));
  return device->driver->wait(session->own_queue);
}

ingot_status ingot_session_start(ingot_device* device, const int64_t* limits,
                                 uint64_t workspace_bytes, uint64_t cache_bytes,
                                 ingot_session** started) {
  ingot_session* session = calloc(1, sizeof *session);
  if (!session)
    return INGOT_FAIL_HOST_MEMORY();
  session->device = device;
  ingot_status status = device->driver->enter(device);
  if (status == INGOT_OK) {
    status = prepare(session, limits, workspace_bytes, cache_bytes);
    device->driver->leave(device);
  }
  if (status == INGOT_OK)
    *started = session;
  else
    ingot_session_stop(session);
  return status;
}

void ingot_session_stop(ingot_session* session) {
  const ingot_driver* driver = session->device->driver;
  if (driver->enter(session->device) == INGOT_OK) {
    driver->stop(session);
    void* const memory[] = {session->workspace, session->staging, session->status};
    for (size_t i = 0; i < sizeof memory / sizeof memory[0]; i++)
      if (memory[i])
        driver->release(memory[i]);
    driver->leave(session->device);
  }
  free(session->sizes);
  free(session->values);
  free(session->tensors);
  free(session->places);
  free(session->step_values);
  free(session);
}
