/* Classifies Fashion-MNIST's test images with trained weights. */
#include "dataset.h"
#include "fashion.h" /* written by `ingot compile` */

#include <ingot/files.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 256, SHOWN = 8 };

static void check(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "%s\n", ingot_error_message());
    exit(EXIT_FAILURE);
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s WEIGHTS.safetensors\n", argv[0]);
    return EXIT_FAILURE;
  }

  /* Weights can be shared. Each calling thread has its own context. */
  ingot_weights* weights;
  ingot_context* context;
  check(ingot_weights_create(&fashion_artifact, NULL, &weights));
  check(ingot_weights_load(weights, argv[1]));
  check(ingot_context_create(weights, NULL, &context));

  dataset test = dataset_load("t10k");
  int64_t correct = 0;
  for (int64_t first = 0; first < test.count; first += BATCH) {
    /* The last batch is smaller, and the same code serves it. */
    int64_t batch = test.count - first < BATCH ? test.count - first : BATCH;
    float probs[BATCH * CLASSES];
    check(fashion_predict(context, batch, &test.images[first * PIXELS], probs, NULL));

    for (int64_t i = 0; i < batch; ++i) {
      int32_t guess = likeliest_class(&probs[i * CLASSES]), truth = test.labels[first + i];
      correct += guess == truth;
      if (first + i < SHOWN)
        printf("predicted %-10s (%3.0f%%)  true %s\n", class_names[guess],
               100 * probs[i * CLASSES + guess], class_names[truth]);
    }
  }
  printf("test accuracy %.2f%%\n", 100.0 * correct / test.count);

  dataset_free(&test);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  return EXIT_SUCCESS;
}
