/* A plug-in with the runtime and a model inside it, as an audio host would open. */
#include "real_time_plugin.h"

#include "fashion.h"
#include "support.h"

static ingot_context* context;
static float images[MAX_BATCH * PIXELS], probs[MAX_BATCH * CLASSES];

static void prepare(int real_time) {
  ingot_weights* weights = NULL;
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.real_time = real_time;
  options.threads = 2;
  REQUIRE_OK(ingot_weights_create(&fashion_artifact, NULL, &weights));
  REQUIRE_OK(ingot_weights_load(weights, FASHION_WEIGHTS));
  if (real_time)
    REQUIRE_FAILURE(ingot_context_create(weights, &options, &context), INGOT_INVALID_ARGUMENT,
                    "has one thread, but 2 were asked for");
  options.threads = real_time ? 0 : 1;
  REQUIRE_OK(ingot_context_create(weights, &options, &context));
  fill_images(images, MAX_BATCH);
  memset(probs, 0xFF, sizeof probs);
}

static int process(void) {
  static const int32_t labels[MAX_BATCH], bad_label = CLASSES;
  float loss = 0;
  return fashion_train(context, 1, images, &bad_label, &loss, NULL) == INGOT_CHECK_FAILED &&
         strstr(ingot_error_message(), "fashion.cpp") &&
         fashion_predict(context, MAX_BATCH + 1, images, probs, NULL) == INGOT_OUT_OF_RANGE &&
         fashion_predict(context, MAX_BATCH, images, probs, NULL) == INGOT_OK && probs[0] > 0 &&
         fashion_train(context, MAX_BATCH, images, labels, &loss, NULL) == INGOT_OK && loss > 0;
}

const plugin real_time_plugin = {prepare, process};
