/* Runs an entry point's steps.
 *
 * The host does not wait for checks. The first that fails leaves its number in the status, after
 * which no kernel writes a variable. The others are safe on any data, so they simply run. */
#include "runtime/gpu/driver.h"

#include <string.h>

typedef struct runner {
  ingot_session* session;
  const ingot_driver* driver;
  const ingot_abi_entry* declared;
  const ingot_abi_gpu_entry* entry;
  ingot_device_call* call;
  int64_t status[INGOT_ABI_STATUS_SLOTS];
} runner;

static int32_t tensor_count(const runner* run) {
  return run->declared->input_count + run->declared->output_count;
}

static ingot_address locate(const ingot_session* session, const ingot_abi_place* place) {
  ingot_address address = {0};
  switch (place->space) {
  case INGOT_ABI_IN_TENSOR:
    address = session->tensors[place->index];
    break;
  case INGOT_ABI_IN_VARIABLE:
    address.memory = session->device->variables[place->index];
    break;
  case INGOT_ABI_IN_WORKSPACE:
    address.memory = session->workspace;
    break;
  case INGOT_ABI_IN_CONSTANTS:
    address.memory = session->device->constants;
    break;
  default:
    address.memory = session->status;
  }
  address.offset += (uint64_t)session->values[place->offset];
  return address;
}

static void set_size(runner* run, int32_t size, int64_t value) {
  run->session->sizes[size] = value;
  run->entry->evaluate(run->session->sizes, run->session->values);
}

/* Waits for all steps so far. Gives INGOT_CHECK_FAILED if a check among them has failed. */
static ingot_status finish(runner* run) {
  ingot_session* session = run->session;
  if (run->declared->check_count != 0)
    INGOT_TRY(run->driver->download(session->queue, run->status,
                                    (ingot_address){session->status, 0}, sizeof run->status));
  INGOT_TRY(run->driver->wait(session->queue));
  return run->status[0] == 0 ? INGOT_OK : INGOT_CHECK_FAILED;
}

static ingot_status read_scalar(runner* run, const ingot_abi_step* step, void* to, size_t bytes) {
  const ingot_address from = locate(run->session, &step->places[0]);
  INGOT_TRY(run->driver->download(run->session->queue, to, from, bytes));
  const ingot_status status = finish(run);
  if (status != INGOT_OK)
    (void)run->driver->wait(run->session->queue); /* `to` is about to vanish */
  return status;
}

static ingot_status run_steps(runner* run, const ingot_abi_step* steps, int32_t count);

static ingot_status launch(runner* run, const ingot_abi_step* step, const int64_t* values) {
  if (values[0] <= 0 || values[1] <= 0 || values[2] <= 0)
    return INGOT_OK;
  return run->driver->launch(run->session, &(ingot_launch){.kernel = step->subject,
                                                           .blocks = values,
                                                           .buffers = run->session->places,
                                                           .buffer_count = step->place_count,
                                                           .scalars = values + 3,
                                                           .scalar_count = step->value_count - 3});
}

static ingot_status multiply(runner* run, const ingot_abi_step* step, const int64_t* values) {
  ingot_abi_product product;
  memcpy(&product, values, sizeof product);
  if (run->driver->multiply &&
      run->driver->multiply(run->session, &product, run->session->places)) {
    run->session->device->library_products++;
    return INGOT_OK;
  }
  return run_steps(run, step + 1, step->inside);
}

static ingot_status require(runner* run, const ingot_abi_step* step, int64_t a, int64_t b) {
  if (a == b)
    return INGOT_OK;
  INGOT_TRY(finish(run)); /* an earlier failure comes first */
  run->status[0] = step->subject + 1;
  run->status[1] = a;
  run->status[2] = b;
  return INGOT_CHECK_FAILED;
}

static ingot_status bind(runner* run, const ingot_abi_step* step, int64_t least, int64_t most) {
  int64_t value = 0;
  INGOT_TRY(read_scalar(run, step, &value, sizeof value));
  value = value < least ? least : value;
  set_size(run, step->subject, value > most ? most : value);
  return INGOT_OK;
}

static ingot_status branch(runner* run, const ingot_abi_step* step) {
  uint8_t holds = 0;
  INGOT_TRY(read_scalar(run, step, &holds, sizeof holds));
  return holds ? run_steps(run, step + 1, step->split)
               : run_steps(run, step + 1 + step->split, step->inside - step->split);
}

static ingot_status repeat_while(runner* run, const ingot_abi_step* step) {
  for (;;) {
    uint8_t holds = 0;
    INGOT_TRY(read_scalar(run, step, &holds, sizeof holds));
    if (!holds)
      return INGOT_OK;
    INGOT_TRY(run_steps(run, step + 1, step->inside));
  }
}

static ingot_status repeat(runner* run, const ingot_abi_step* step, int64_t count, bool reverse) {
  for (int64_t i = 0; i < count; i++) {
    set_size(run, step->subject, reverse ? count - 1 - i : i);
    INGOT_TRY(run_steps(run, step + 1, step->inside));
  }
  return INGOT_OK;
}

static ingot_status run_step(runner* run, const ingot_abi_step* step) {
  ingot_session* session = run->session;
  int64_t* values = session->step_values;
  for (int32_t i = 0; i < step->value_count; i++)
    values[i] = session->values[step->values[i]];
  for (int32_t i = 0; i < step->place_count; i++)
    session->places[i] = locate(session, &step->places[i]);

  switch (step->kind) {
  case INGOT_ABI_LAUNCH:
    return launch(run, step, values);
  case INGOT_ABI_PRODUCT:
    return multiply(run, step, values);
  case INGOT_ABI_REQUIRE:
    return require(run, step, values[0], values[1]);
  case INGOT_ABI_BIND:
    return bind(run, step, values[0], values[1]);
  case INGOT_ABI_IF:
    return branch(run, step);
  case INGOT_ABI_WHILE:
    return repeat_while(run, step);
  default:
    return repeat(run, step, values[0], values[1] != 0);
  }
}

static ingot_status run_steps(runner* run, const ingot_abi_step* steps, int32_t count) {
  for (int32_t i = 0; i < count; i += 1 + steps[i].inside)
    INGOT_TRY(run_step(run, &steps[i]));
  return INGOT_OK;
}

static ingot_status enqueue_all(void* argument) {
  runner* run = argument;
  ingot_session* session = run->session;
  run->entry->evaluate(session->sizes, session->values);
  if (run->declared->check_count != 0)
    INGOT_TRY(run->driver->clear(session->queue, session->status, sizeof(int64_t)));
  return run_steps(run, run->entry->steps, run->entry->step_count);
}

/* Whether the same sizes always give the same launches. */
static bool is_replayable(const ingot_abi_gpu_entry* entry) {
  for (int32_t i = 0; i < entry->step_count; i++) {
    const int32_t kind = entry->steps[i].kind;
    if (kind != INGOT_ABI_LAUNCH && kind != INGOT_ABI_PRODUCT && kind != INGOT_ABI_REQUIRE)
      return false;
  }
  return entry->step_count != 0;
}

/* Tensors on the host have a copy in the staging memory. So has an empty one, which may be null. */
static ingot_status place_tensors(runner* run) {
  ingot_session* session = run->session;
  const ingot_device_call* call = run->call;
  uint64_t offset = 0;
  for (int32_t i = 0; i < tensor_count(run); i++) {
    if (call->options.device == INGOT_DEVICE_HOST || call->bytes[i] == 0) {
      session->tensors[i] = (ingot_address){session->staging, offset};
      offset +=
          (call->bytes[i] + INGOT_ABI_ALIGNMENT - 1) / INGOT_ABI_ALIGNMENT * INGOT_ABI_ALIGNMENT;
      continue;
    }
    const char* problem =
        run->driver->refuse_tensor(session->device, call->data[i], call->bytes[i]);
    if (problem) {
      const int32_t output = i - run->declared->input_count;
      return INGOT_FAIL(
          INGOT_INVALID_ARGUMENT, "%s: %s '%s' %s", run->declared->name,
          output < 0 ? "input" : "output",
          (output < 0 ? &run->declared->inputs[i] : &run->declared->outputs[output])->name,
          problem);
    }
    session->tensors[i] = (ingot_address){call->data[i], 0};
  }
  return INGOT_OK;
}

static ingot_status copy_and_run(runner* run) {
  ingot_session* session = run->session;
  const ingot_device_call* call = run->call;
  const bool copies = call->options.device == INGOT_DEVICE_HOST;
  const int32_t inputs = run->declared->input_count;
  for (int32_t i = 0; copies && i < inputs; i++)
    if (call->bytes[i] != 0)
      INGOT_TRY(
          run->driver->upload(session->queue, session->tensors[i], call->data[i], call->bytes[i]));

  if (run->driver->replay && is_replayable(run->entry))
    INGOT_TRY(run->driver->replay(session, call->entry, enqueue_all, run));
  else
    INGOT_TRY(enqueue_all(run));

  for (int32_t i = inputs; copies && i < tensor_count(run); i++)
    if (call->bytes[i] != 0)
      INGOT_TRY(run->driver->download(session->queue, call->data[i], session->tensors[i],
                                      call->bytes[i]));
  return finish(run);
}

static ingot_status run_entered(runner* run) {
  ingot_session* session = run->session;
  INGOT_TRY(run->driver->choose_queue(session, &run->call->options));
  INGOT_TRY(place_tensors(run));
  memcpy(session->sizes, run->call->sizes,
         (size_t)session->device->artifact->size_count * sizeof(int64_t));
  const ingot_status status = copy_and_run(run);
  if (status == INGOT_OK)
    return INGOT_OK;
  if (status != INGOT_CHECK_FAILED) {
    (void)run->driver->wait(session->queue); /* a copy may still use the caller's memory */
    return status;
  }
  run->call->failed = (int32_t)run->status[0];
  memcpy(run->call->check_values, run->status + 1, INGOT_ABI_CHECK_VALUES * sizeof(int64_t));
  return INGOT_OK;
}

ingot_status ingot_session_run(ingot_session* session, ingot_device_call* call) {
  ingot_device* device = session->device;
  runner run = {.session = session,
                .driver = device->driver,
                .declared = &device->artifact->entries[call->entry],
                .entry = &device->artifact->gpu->entries[call->entry],
                .call = call};
  INGOT_TRY(device->driver->enter(device));
  const ingot_status status = run_entered(&run);
  device->driver->leave(device);
  return status;
}
