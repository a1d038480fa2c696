/* What JavaScript calls. The model's weights are embedded, so the module needs no file. */
#include "fashion.h" /* written by `ingot compile --target wasm32 --embed-weights` */

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { PIXELS = 784, CLASSES = 10, BATCH = 100 };

static ingot_weights* weights;
static ingot_context* context;
static float images[BATCH * PIXELS], probs[BATCH * CLASSES];

float* EXPORT(images_address)(void) { return images; }
float* EXPORT(probs_address)(void) { return probs; }
const char* EXPORT(error_address)(void) { return ingot_error_message(); }

ingot_status EXPORT(open_model)(void) {
  /* With this limit, a larger batch is an error and never overruns the arrays. */
  const ingot_limit batch = {sizeof batch, "batch", BATCH};
  const ingot_context_options options = {sizeof options, .limits = &batch, .limit_count = 1};
  const ingot_status status = ingot_weights_create(&fashion_artifact, NULL, &weights);
  return status != INGOT_OK ? status : ingot_context_create(weights, &options, &context);
}

ingot_status EXPORT(predict)(int32_t batch) {
  return fashion_predict(context, batch, images, probs, NULL);
}
