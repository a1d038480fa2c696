/* Two models, with the same names for everything inside them, work in one program. */
#include "fashion.h"
#include "support.h"
#include "twin.h"

enum { BATCH = 4 };

static int are_equal(const float* a, const float* b) {
  int equal = 1;
  for (int i = 0; i < BATCH * CLASSES; ++i)
    equal = equal && a[i] == b[i];
  return equal;
}

int main(void) {
  static float images[(BATCH + 1) * PIXELS];
  float of_fashion[(BATCH + 1) * CLASSES], of_twin[(BATCH + 1) * CLASSES], loss;
  const int32_t labels[BATCH] = {1, 2, 3, 4};
  fill_images(images, BATCH + 1);
  model fashion = open_model(&fashion_artifact, FASHION_WEIGHTS, 2);
  model twin = open_model(&twin_artifact, TWIN_WEIGHTS, 2);

  /* Each has its own bounds, and refuses the other's context. */
  REQUIRE_OK(fashion_predict(fashion.context, BATCH + 1, images, of_fashion, NULL));
  REQUIRE_FAILURE(twin_predict(twin.context, BATCH + 1, images, of_twin, NULL), INGOT_OUT_OF_RANGE,
                  "outside the compiled range 1..4");
  REQUIRE_FAILURE(twin_predict(fashion.context, BATCH, images, of_twin, NULL),
                  INGOT_INVALID_ARGUMENT, "'twin' was given a context of another model, 'fashion'");

  /* Their seeds differ, and with the same weights they agree. */
  REQUIRE_OK(fashion_predict(fashion.context, BATCH, images, of_fashion, NULL));
  REQUIRE_OK(twin_predict(twin.context, BATCH, images, of_twin, NULL));
  REQUIRE(!are_equal(of_fashion, of_twin));
  REQUIRE_OK(ingot_weights_load(twin.weights, FASHION_WEIGHTS));
  REQUIRE_OK(twin_predict(twin.context, BATCH, images, of_twin, NULL));
  REQUIRE(are_equal(of_fashion, of_twin));

  /* Training one leaves the other alone. */
  REQUIRE_OK(twin_train(twin.context, BATCH, images, labels, &loss, NULL));
  REQUIRE_OK(fashion_predict(fashion.context, BATCH, images, of_fashion, NULL));
  REQUIRE(are_equal(of_fashion, of_twin));
  REQUIRE_OK(twin_predict(twin.context, BATCH, images, of_twin, NULL));
  REQUIRE(!are_equal(of_fashion, of_twin));

  close_model(twin);
  close_model(fashion);
  return EXIT_SUCCESS;
}
