/* Uses the training library as a C program does. */
#include <ingot/train.h>

#define TRY(call)                                                                                  \
  if (status == INGOT_OK)                                                                          \
  status = (call)

static void after_step(ingot_trainer* trainer, const ingot_train_report* report, void* calls) {
  ++*(int*)calls;
  if (report->steps == 3)
    ingot_trainer_stop(trainer);
}

/* Trains the probe on 8 of 12 rows that are all 5, with an interruption after the third step. */
ingot_status train_from_c(ingot_context* context, int* calls, int32_t* ended, double* last_loss) {
  float x[12] = {5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5};
  const ingot_tensor tensor = {sizeof tensor, INGOT_F32, 1, {12}, x};
  const ingot_split_options split = {.struct_size = sizeof split, .folds = 3};
  ingot_dataset *all = NULL, *training = NULL, *validation = NULL;
  ingot_status status = ingot_dataset_create(&all);
  TRY(ingot_dataset_add_tensor(all, "x", &tensor));
  TRY(ingot_dataset_split(all, &split, &training, &validation));
  ingot_dataset_destroy(all);

  ingot_train_options options = INGOT_INIT(ingot_train_options);
  options.batch_size = 4;
  options.epochs = 3;
  options.validation = validation;
  options.after_step = after_step;
  options.user_data = calls;
  ingot_trainer* trainer = NULL;
  TRY(ingot_trainer_create(context, training, &options, &trainer));
  ingot_dataset_destroy(training);
  ingot_dataset_destroy(validation);

  ingot_train_report report = INGOT_INIT(ingot_train_report);
  for (int run = 0; run < 2; run++) {
    TRY(ingot_trainer_run(trainer));
    TRY(ingot_trainer_report(trainer, &report));
    ended[run] = report.ended;
  }
  if (report.metric_count > 0)
    *last_loss = report.metric_values[0];
  ingot_trainer_destroy(trainer);
  return status;
}
