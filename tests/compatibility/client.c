/* A C program as a user of release 0.1 wrote it, with the header and the object that it generated.
 * Add to it, but do not change it: if it stops working, the fault is Ingot's. */
#include "abi-1/kept.h.inc"
#include "c_api-0.1/surface.inc"
#include "tests/deploy/support.h"

enum { BATCH = 3, INPUTS = 4, OUTPUTS = 20 };

static float x[BATCH][INPUTS] = {{1, 0, 0, 0}, {0.5F, -1, 2, 4}, {0, 0, 0, 0}};

static void require_product(float (*y)[OUTPUTS], float bias) {
  for (int row = 0; row < BATCH; row++) {
    for (int column = 0; column < OUTPUTS; column++) {
      float expected = bias;
      for (int i = 0; i < INPUTS; i++)
        expected += x[row][i] * 0.25F * (float)((column * INPUTS) + i);
      REQUIRE(y[row][column] == expected);
    }
  }
}

static void call_typed(ingot_context* context) {
  float y[BATCH][OUTPUTS], totals[2];
  REQUIRE_OK(kept_predict(context, BATCH, x[0], y[0], NULL));
  require_product(y, 1);
  REQUIRE(kept_predict(context, 9, x[0], y[0], NULL) == INGOT_OUT_OF_RANGE);
  for (int32_t row = 0; row < 2; row++)
    REQUIRE_OK(kept_add(context, &row, totals, NULL));
  REQUIRE(totals[0] == 254 && totals[1] == 254);
  const int32_t outside = 2;
  REQUIRE_FAILURE(kept_add(context, &outside, totals, NULL), INGOT_CHECK_FAILED, "kept.cpp");
}

static void call_by_name(ingot_weights* weights, ingot_context* context) {
  float y[BATCH][OUTPUTS], zeros[OUTPUTS] = {0};
  const ingot_tensor bias = {sizeof bias, INGOT_F32, 1, {OUTPUTS}, zeros};
  const ingot_tensor input = {sizeof input, INGOT_F32, 2, {BATCH, INPUTS}, x};
  ingot_tensor output = INGOT_INIT(ingot_tensor);
  int32_t entry = -1;
  REQUIRE_OK(ingot_weights_set(weights, "bias", &bias));
  REQUIRE_OK(ingot_find_entry(&kept_artifact, "predict", &entry));
  REQUIRE_OK(ingot_output_shapes(context, entry, &input, 1, &output, 1));
  REQUIRE(output.rank == 2 && output.shape[0] == BATCH && output.shape[1] == OUTPUTS);
  output.data = y;
  REQUIRE_OK(ingot_call(context, entry, &input, 1, &output, 1, NULL));
  require_product(y, 0);
}

static void train(ingot_context* context) {
  ingot_dataset* data = NULL;
  ingot_trainer* trainer = NULL;
  const ingot_csv_column all = {.struct_size = sizeof all, .name = "x"};
  const ingot_train_options options = {.struct_size = sizeof options, .batch_size = 2, .epochs = 2};
  ingot_train_report report = INGOT_INIT(ingot_train_report);
  REQUIRE_OK(ingot_dataset_create(&data));
  REQUIRE_OK(ingot_dataset_add_csv(data, "rows.csv", &all, 1, NULL));
  REQUIRE_OK(ingot_trainer_create(context, data, &options, &trainer));
  REQUIRE_OK(ingot_trainer_run(trainer));
  REQUIRE_OK(ingot_trainer_report(trainer, &report));
  REQUIRE(report.ended == INGOT_TRAINING_FINISHED && report.steps == 6);
  ingot_trainer_destroy(trainer);
  ingot_dataset_destroy(data);
}

int main(void) {
  model m;
  const ingot_limit slots = {sizeof slots, "slots", 2};
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.limits = &slots;
  options.limit_count = 1;
  options.real_time = 1;
  REQUIRE_OK(ingot_weights_create(&kept_artifact, NULL, &m.weights));
  REQUIRE_OK(ingot_context_create(m.weights, &options, &m.context));
  call_typed(m.context);
  REQUIRE_OK(ingot_weights_load(m.weights, "weights-1/weights.safetensors"));
  call_by_name(m.weights, m.context);
  train(m.context);
  close_model(m);
  return EXIT_SUCCESS;
}
