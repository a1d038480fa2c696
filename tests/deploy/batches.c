/* One object serves every batch in range, and refuses the others with a status. */
#include "fashion.h"
#include "support.h"

#include <math.h>

#define UNTOUCHED (-1.0F)

static float images[(MAX_BATCH + 1) * PIXELS], probs[(MAX_BATCH + 1) * CLASSES];
static double expected[MAX_BATCH * CLASSES];
static int32_t labels[MAX_BATCH + 1];

/* y = W x + b for the largest batch, in plain loops. */
static void apply_layer(ingot_weights* weights, const char* weight, const char* bias, int64_t in,
                        int64_t out, const double* x, double* y) {
  static float w[HIDDEN * PIXELS], b[HIDDEN];
  ingot_tensor matrix = {sizeof matrix, INGOT_F32, 2, {out, in}, w};
  ingot_tensor vector = {sizeof vector, INGOT_F32, 1, {out}, b};
  REQUIRE_OK(ingot_weights_get(weights, weight, &matrix));
  REQUIRE_OK(ingot_weights_get(weights, bias, &vector));
  for (int64_t row = 0; row < MAX_BATCH; ++row) {
    for (int64_t j = 0; j < out; ++j) {
      double sum = b[j];
      for (int64_t k = 0; k < in; ++k)
        sum += x[(row * in) + k] * w[(j * in) + k];
      y[(row * out) + j] = sum;
    }
  }
}

static void compute_expected(ingot_weights* weights) {
  static double x[MAX_BATCH * PIXELS], hidden[MAX_BATCH * HIDDEN];
  for (int i = 0; i < MAX_BATCH * PIXELS; ++i)
    x[i] = images[i];
  apply_layer(weights, "hidden.weight", "hidden.bias", PIXELS, HIDDEN, x, hidden);
  for (int i = 0; i < MAX_BATCH * HIDDEN; ++i)
    hidden[i] = fmax(hidden[i], 0);
  apply_layer(weights, "out.weight", "out.bias", HIDDEN, CLASSES, hidden, expected);
  for (double* row = expected; row < &expected[MAX_BATCH * CLASSES]; row += CLASSES) {
    double total = 0;
    for (int j = 0; j < CLASSES; ++j)
      total += row[j] = exp(row[j]);
    for (int j = 0; j < CLASSES; ++j)
      row[j] /= total;
  }
}

/* Also requires that exactly the first `written` rows were written, and rightly. */
static ingot_status predict(model m, int64_t batch, int64_t written) {
  const int64_t all = sizeof probs / sizeof *probs;
  for (int64_t i = 0; i < all; ++i)
    probs[i] = UNTOUCHED;
  ingot_status status = fashion_predict(m.context, batch, images, probs, NULL);
  for (int64_t i = 0; i < all; ++i)
    REQUIRE(i < written * CLASSES ? fabs(probs[i] - expected[i]) < 1e-6 : probs[i] == UNTOUCHED);
  return status;
}

/* The loss is that of the weights before the step. As in PyTorch, the mean of no rows is NaN. */
static void train_from_the_start(model m, int64_t batch) {
  double total = 0;
  for (int64_t row = 0; row < batch; ++row) {
    labels[row] = (int32_t)(row % CLASSES);
    total -= log(expected[(row * CLASSES) + labels[row]]);
  }
  float loss = 0;
  REQUIRE_OK(fashion_train(m.context, batch, images, labels, &loss, NULL));
  REQUIRE(batch == 0 ? isnan(loss) : fabs(loss - (total / (double)batch)) < 1e-5);
  REQUIRE_OK(ingot_weights_load(m.weights, FASHION_WEIGHTS));
}

int main(void) {
  static const int64_t batches[] = {0, 1, 7, 1024, 7};
  fill_images(images, MAX_BATCH + 1);
  for (int32_t threads = 1; threads <= 2; ++threads) {
    model m = open_model(&fashion_artifact, FASHION_WEIGHTS, threads);
    if (threads == 1)
      compute_expected(m.weights);

    float loss;
    REQUIRE_FAILURE(predict(m, 1025, 0), INGOT_OUT_OF_RANGE,
                    "batch = 1025, outside the compiled range 0..1024");
    REQUIRE_FAILURE(predict(m, -1, 0), INGOT_OUT_OF_RANGE, "batch = -1");
    REQUIRE_FAILURE(fashion_train(m.context, 1025, images, labels, &loss, NULL), INGOT_OUT_OF_RANGE,
                    "batch = 1025");
    REQUIRE_OK(fashion_predict(m.context, 0, NULL, NULL, NULL));
    for (size_t i = 0; i < sizeof batches / sizeof *batches; ++i) {
      REQUIRE_OK(predict(m, batches[i], batches[i]));
      train_from_the_start(m, batches[i]);
    }
    close_model(m);
  }
  return EXIT_SUCCESS;
}
