/* No call of a compiled model allocates: not the first, not one that fails, and on no thread. */
#include "counted_allocations.h"
#include "fashion.h"
#include "support.h"

static float images[MAX_BATCH * PIXELS], probs[MAX_BATCH * CLASSES];
static const int32_t labels[MAX_BATCH], bad_label = CLASSES;

int main(void) {
  static const int64_t batches[] = {MAX_BATCH, 128, 7, 1, 0};
  fill_images(images, MAX_BATCH);
  for (int32_t threads = 1; threads <= 2; ++threads) {
    allocations = 0;
    model m = open_model(&fashion_artifact, FASHION_WEIGHTS, threads);
    REQUIRE(atomic_exchange(&allocations, 0) > 0); /* the count does see the runtime */

    float loss;
    for (size_t i = 0; i < sizeof batches / sizeof *batches; ++i) {
      REQUIRE_OK(fashion_predict(m.context, batches[i], images, probs, NULL));
      REQUIRE_OK(fashion_train(m.context, batches[i], images, labels, &loss, NULL));
    }
    REQUIRE(fashion_predict(m.context, MAX_BATCH + 1, images, probs, NULL) == INGOT_OUT_OF_RANGE);
    REQUIRE(fashion_train(m.context, 1, images, &bad_label, &loss, NULL) == INGOT_CHECK_FAILED);
    REQUIRE(allocations == 0);
    close_model(m);
  }
  return EXIT_SUCCESS;
}
