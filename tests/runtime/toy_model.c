#include "tests/runtime/toy_model.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define AXES(...) ((const ingot_abi_axis[]){__VA_ARGS__})

enum { BATCH, LENGTH };
enum { WEIGHT, BIAS, STEP };
enum { SCRATCH_BYTES = 128 };

/* ---- Variables ---- */

static void transpose(float* to, const float* from, int rows, int columns) {
  assert((uintptr_t)to % sizeof(float) == 0 && (uintptr_t)from % sizeof(float) == 0);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      to[(column * rows) + row] = from[(row * columns) + column];
}

static void pack_weight(void* to, const void* from) { transpose(to, from, 2, 3); }
static void unpack_weight(void* to, const void* from) { transpose(to, from, 3, 2); }

static const ingot_abi_variable variables[] = {
    [WEIGHT] = {{"weight", AXES({"2", 2, -1}, {"3", 3, -1}), INGOT_F32, 2},
                24,
                pack_weight,
                unpack_weight,
                NULL,
                6,
                INGOT_PARAMETER},
    [BIAS] = {{"bias", AXES({"2", 2, -1}), INGOT_F32, 1}, 8, NULL, NULL, NULL, 2, INGOT_PARAMETER},
    [STEP] = {{"step", NULL, INGOT_I64, 0}, 8, NULL, NULL, NULL, 1, INGOT_STATE},
};

/* ---- predict ---- */

/* Goes through the scratch memory and the workspace, so that sanitizers check their sizes. */
static void predict_part(void* argument, int32_t part) {
  const ingot_abi_call* call = argument;
  const float* x = call->inputs[0];
  const float* weight = call->variables[WEIGHT];
  const float* bias = call->variables[BIAS];
  float* sums = call->workspace;
  float* y = call->outputs[0];
  memset((char*)call->scratch + (part * SCRATCH_BYTES), 0, SCRATCH_BYTES);
  for (int64_t row = part; row < call->sizes[BATCH]; row += call->threads) {
    for (int64_t column = 0; column < 2; column++) {
      const int64_t at = (row * 2) + column;
      sums[at] = bias[column];
      for (int64_t k = 0; k < 3; k++)
        sums[at] += x[(row * 3) + k] * weight[(k * 2) + column];
      y[at] = sums[at];
    }
  }
}

static int32_t predict(ingot_abi_call* call) {
  assert(call->sizes[LENGTH] == 2);
  if (call->threads > 1)
    call->parallel_for(call->pool, predict_part, call, (int32_t)call->threads);
  else
    predict_part(call, 0);
  return 0;
}

static void predict_extents(const int64_t* sizes, int64_t* extents) {
  const int64_t all[] = {sizes[BATCH], 3, sizes[BATCH], 2};
  memcpy(extents, all, sizeof all);
}

static int64_t predict_workspace(const int64_t* limits) { return limits[BATCH] * 8; }

/* ---- train ---- */

static const ingot_abi_check train_checks[] = {
    {"toy.cpp:12", "label {} is outside 0..{} (100%s {})", 2, 0},
    {"", "the loss is not finite", 0, 1},
};

static int32_t train(ingot_abi_call* call) {
  const float* x = call->inputs[0];
  const int32_t* label = call->inputs[1];
  for (int64_t row = 0; row < call->sizes[BATCH]; row++) {
    if (label[row] < 0 || label[row] > 1) {
      call->check_values[0] = label[row];
      call->check_values[1] = 1;
      return 1;
    }
  }
  memset(call->workspace, 0, (size_t)call->sizes[BATCH] * 64);
  float* bias = call->variables[BIAS];
  float loss = 0;
  for (int64_t row = 0; row < call->sizes[BATCH]; row++) {
    bias[label[row]] += x[row * 3];
    loss += x[row * 3];
  }
  ++*(int64_t*)call->variables[STEP];
  *(float*)call->outputs[0] = loss;
  return isfinite(loss) ? 0 : 2;
}

static void train_extents(const int64_t* sizes, int64_t* extents) {
  const int64_t all[] = {sizes[BATCH], 3, sizes[BATCH]};
  memcpy(extents, all, sizeof all);
}

static int64_t train_workspace(const int64_t* limits) { return limits[BATCH] * 64; }

/* ---- reset and halves ---- */

static int32_t reset(ingot_abi_call* call) {
  *(int64_t*)call->variables[STEP] = 0;
  return 0;
}

static int32_t halves(ingot_abi_call* call) {
  const double* whole = call->inputs[0];
  const size_t length = (size_t)call->sizes[LENGTH];
  memcpy(call->outputs[0], whole, length * sizeof(double));
  memcpy(call->outputs[1], whole + length + 1, length * sizeof(double));
  return 0;
}

static void halves_extents(const int64_t* sizes, int64_t* extents) {
  const int64_t all[] = {(2 * sizes[LENGTH]) + 1, sizes[LENGTH], sizes[LENGTH], sizes[LENGTH]};
  memcpy(extents, all, sizeof all);
}

static void no_extents(const int64_t* sizes, int64_t* extents) {}
static int64_t no_workspace(const int64_t* limits) { return 0; }

/* ---- The descriptor ---- */

static const ingot_abi_size sizes[] = {[BATCH] = {"batch", 0, 1024}, [LENGTH] = {"length", 2, 8}};

static const ingot_abi_axis length_axis[] = {{"length", -1, LENGTH}};

/* predict takes only the first. */
static const ingot_abi_tensor batch_inputs[] = {
    {"x", AXES({"batch", -1, BATCH}, {"3", 3, -1}), INGOT_F32, 2},
    {"label", AXES({"batch", -1, BATCH}), INGOT_I32, 1},
};

static const ingot_abi_entry entries[] = {
    [TOY_PREDICT] = {.name = "predict",
                     .inputs = batch_inputs,
                     .outputs =
                         &(const ingot_abi_tensor){"y", AXES({"batch", -1, BATCH}, {"2", 2, -1}),
                                                   INGOT_F32, 2},
                     .sizes = (const int32_t[]){BATCH},
                     .uses = (const ingot_abi_use[]){{WEIGHT, 1, 0}, {BIAS, 1, 0}},
                     .run = predict,
                     .extents = predict_extents,
                     .workspace_bytes = predict_workspace,
                     .input_count = 1,
                     .output_count = 1,
                     .size_count = 1,
                     .use_count = 2},
    [TOY_TRAIN] = {.name = "train",
                   .inputs = batch_inputs,
                   .outputs = &(const ingot_abi_tensor){"loss", NULL, INGOT_F32, 0},
                   .sizes = (const int32_t[]){BATCH},
                   .uses = (const ingot_abi_use[]){{BIAS, 1, 1}, {STEP, 1, 1}},
                   .checks = train_checks,
                   .run = train,
                   .extents = train_extents,
                   .workspace_bytes = train_workspace,
                   .input_count = 2,
                   .output_count = 1,
                   .size_count = 1,
                   .use_count = 2,
                   .check_count = COUNT(train_checks)},
    [TOY_RESET] = {.name = "reset",
                   .uses = (const ingot_abi_use[]){{STEP, 0, 1}},
                   .run = reset,
                   .extents = no_extents,
                   .workspace_bytes = no_workspace,
                   .use_count = 1},
    [TOY_HALVES] = {.name = "halves",
                    .inputs = (const ingot_abi_tensor[]){{"whole", AXES({"2*length + 1", -1, -1}),
                                                          INGOT_F64, 1},
                                                         {"like", length_axis, INGOT_U8, 1}},
                    .outputs = (const ingot_abi_tensor[]){{"a/b", length_axis, INGOT_F64, 1},
                                                          {"a_b", length_axis, INGOT_F64, 1}},
                    .sizes = (const int32_t[]){LENGTH},
                    .run = halves,
                    .extents = halves_extents,
                    .workspace_bytes = no_workspace,
                    .input_count = 2,
                    .output_count = 2,
                    .size_count = 1},
};

const ingot_artifact toy_artifact = {
    .magic = INGOT_ABI_MAGIC,
    .abi_version = 1,
    .name = "toy",
    .target = "portable",
    .cpu_features = "",
    .sizes = sizes,
    .variables = variables,
    .entries = entries,
    .scratch_bytes = SCRATCH_BYTES,
    .size_count = COUNT(sizes),
    .variable_count = COUNT(variables),
    .entry_count = COUNT(entries),
};
