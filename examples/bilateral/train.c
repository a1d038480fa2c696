/* Trains the filter and the classifier together, on Fashion-MNIST with noise added. */
#include "dataset.h"
#include "denoise.h" /* written by `ingot compile` */

#include <ingot/files.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 64, STEPS = 600, STEPS_PER_REPORT = 100, TEST_IMAGES = 32 * BATCH };

static void check(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "%s\n", ingot_error_message());
    exit(EXIT_FAILURE);
  }
}

/* A batch with uniform noise from -0.4 to 0.4. It is overwritten by the next. */
static const float* with_noise(const float* images) {
  static float noisy[BATCH * PIXELS];
  static uint64_t random = 1;
  for (int i = 0; i < BATCH * PIXELS; ++i) {
    random = random * 6364136223846793005u + 1442695040888963407u;
    noisy[i] = images[i] + (float)(random >> 40) * 0x1p-24f * 0.8f - 0.4f;
  }
  return noisy;
}

static double width(ingot_weights* weights, const char* name) {
  float logarithm;
  ingot_tensor scalar = INGOT_INIT(ingot_tensor);
  scalar.dtype = INGOT_F32;
  scalar.data = &logarithm;
  check(ingot_weights_get(weights, name, &scalar));
  return expf(logarithm);
}

static double measure_accuracy(ingot_context* context) {
  dataset test = dataset_load("t10k");
  int correct = 0;
  for (int first = 0; first < TEST_IMAGES; first += BATCH) {
    float probs[BATCH * CLASSES];
    check(denoise_predict(context, BATCH, with_noise(&test.images[first * PIXELS]), probs, NULL));
    for (int i = 0; i < BATCH; ++i)
      correct += likeliest_class(&probs[i * CLASSES]) == test.labels[first + i];
  }
  dataset_free(&test);
  return (double)correct / TEST_IMAGES;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s INITIAL.safetensors\n", argv[0]);
    return EXIT_FAILURE;
  }
  ingot_weights* weights;
  ingot_context* context;
  check(ingot_weights_create(&denoise_artifact, NULL, &weights));
  check(ingot_weights_load(weights, argv[1]));
  check(ingot_context_create(weights, NULL, &context));

  dataset data = dataset_load("train");
  float first_error = 0, error = 0;
  for (int step = 0; step <= STEPS; ++step) {
    const float* clean = &data.images[step * BATCH * PIXELS];
    check(denoise_train(context, BATCH, with_noise(clean), clean, &data.labels[step * BATCH],
                        &error, NULL));
    first_error = step == 0 ? error : first_error;
    if (step % STEPS_PER_REPORT == 0)
      printf("step %3d  squared error %.4f  widths %.2f in space, %.2f in brightness\n", step,
             error, width(weights, "log_space"), width(weights, "log_brightness"));
  }
  double accuracy = measure_accuracy(context);
  printf("test accuracy %.1f%%\n", 100 * accuracy);

  dataset_free(&data);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  return error < first_error / 2 && accuracy > 0.75 ? EXIT_SUCCESS : EXIT_FAILURE;
}
