/* What the C programs that deploy the example share. */
#ifndef INGOT_TESTS_DEPLOY_SUPPORT_H
#define INGOT_TESTS_DEPLOY_SUPPORT_H

#include <ingot/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS = 784, HIDDEN = 256, CLASSES = 10, MAX_BATCH = 1024 };

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
#define REQUIRE_OK(call) REQUIRE((call) == INGOT_OK)
/* The call gives the status, and a message that contains the text. */
#define REQUIRE_FAILURE(call, status, text)                                                        \
  REQUIRE((call) == (status) && strstr(ingot_error_message(), text) != NULL)

static inline void require(int holds, const char* condition, const char* file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: failed: %s\nlatest message: %s\n", file, line, condition,
            ingot_error_message());
    exit(EXIT_FAILURE);
  }
}

typedef struct model {
  ingot_weights* weights;
  ingot_context* context;
} model;

static inline model open_model(const ingot_artifact* artifact, const char* file, int32_t threads) {
  model opened;
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = threads;
  REQUIRE_OK(ingot_weights_create(artifact, NULL, &opened.weights));
  REQUIRE_OK(ingot_weights_load(opened.weights, file));
  REQUIRE_OK(ingot_context_create(opened.weights, &options, &opened.context));
  return opened;
}

static inline void close_model(model opened) {
  ingot_context_destroy(opened.context);
  ingot_weights_destroy(opened.weights);
}

/* Fills a batch with pixels in [0, 1), no two images alike. */
static inline void fill_images(float* images, int64_t batch) {
  uint32_t state = 1;
  for (int64_t i = 0; i < batch * PIXELS; ++i) {
    state = (state * 1664525U) + 1013904223U;
    images[i] = (float)(state >> 8) / (1 << 24);
  }
}

#endif
