/* Fine-tunes the imported ResNet-18 on a part of Fashion-MNIST. docs/onnx.md has the commands. */
#include "../fashion/dataset.h"
#include "finetune.h" /* written by `ingot compile` */

#include <ingot/files.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 32, STEPS = 200, STEPS_PER_REPORT = 25, TEST_BATCHES = 32 };

static ingot_status train_and_test(ingot_context* context, const dataset* train,
                                   const dataset* test) {
  ingot_status status = INGOT_OK;
  for (int step = 0; status == INGOT_OK && step < STEPS; ++step) {
    float loss = 0;
    status = finetune_train(context, BATCH, &train->images[step * BATCH * PIXELS],
                            &train->labels[step * BATCH], &loss, NULL);
    if (status == INGOT_OK && step % STEPS_PER_REPORT == 0)
      printf("step %3d  loss %.3f\n", step, loss);
  }
  int correct = 0;
  for (int first = 0; status == INGOT_OK && first < TEST_BATCHES * BATCH; first += BATCH) {
    float probs[BATCH * CLASSES] = {0};
    status = finetune_predict(context, BATCH, &test->images[first * PIXELS], probs, NULL);
    for (int i = 0; i < BATCH; ++i)
      correct += likeliest_class(&probs[i * CLASSES]) == test->labels[first + i];
  }
  if (status == INGOT_OK)
    printf("test accuracy %.1f%%\n", 100.0 * correct / (TEST_BATCHES * BATCH));
  return status;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s INITIAL.safetensors TRAINED.safetensors\n", argv[0]);
    return EXIT_FAILURE;
  }
  dataset train = dataset_load("train");
  dataset test = dataset_load("t10k");
  ingot_weights* weights = NULL;
  ingot_context* context = NULL;
  const int failed = ingot_weights_create(&finetune_artifact, NULL, &weights) ||
                     ingot_weights_load(weights, argv[1]) ||
                     ingot_context_create(weights, NULL, &context) ||
                     train_and_test(context, &train, &test) || ingot_weights_save(weights, argv[2]);
  if (failed)
    fprintf(stderr, "%s\n", ingot_error_message());
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  dataset_free(&train);
  dataset_free(&test);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
