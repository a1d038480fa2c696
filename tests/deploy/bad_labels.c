/* A label out of range is a status, and leaves every variable as it was. */
#include "fashion.h"
#include "support.h"

enum { BATCH = 129, CAPACITY = 4 << 20 };

/* Copies every variable's bytes to `bytes`, in the artifact's order, and gives their count. */
static size_t copy_variables(ingot_weights* weights, void* bytes, size_t capacity) {
  const ingot_artifact* artifact = ingot_weights_artifact(weights);
  ingot_artifact_info about = INGOT_INIT(ingot_artifact_info);
  REQUIRE_OK(ingot_describe_artifact(artifact, &about));
  size_t used = 0;
  for (int32_t i = 0; i < about.variable_count; ++i) {
    ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
    REQUIRE_OK(ingot_describe_variable(artifact, i, &info));
    ingot_tensor tensor = INGOT_INIT(ingot_tensor);
    tensor.dtype = info.dtype;
    tensor.rank = info.rank;
    tensor.data = (char*)bytes + used;
    size_t size = ingot_dtype_bytes(info.dtype);
    for (int32_t axis = 0; axis < info.rank; ++axis)
      size *= tensor.shape[axis] = info.shape[axis];
    used += (size + 7) / 8 * 8;
    REQUIRE(used <= capacity);
    REQUIRE_OK(ingot_weights_get(weights, info.name, &tensor));
  }
  return used;
}

int main(void) {
  static float images[BATCH * PIXELS];
  static _Alignas(8) char before[CAPACITY], after[CAPACITY];
  static const struct {
    int32_t position, label;
    const char* message;
  } mistakes[] = {{0, 10, "label 10 is out of range for 10 classes"},
                  {64, -1, "label -1 is out of range"},
                  {BATCH - 1, INT32_MAX, "label 2147483647 is out of range"},
                  {7, INT32_MIN, "label -2147483648 is out of range"}};
  fill_images(images, BATCH);

  for (int32_t threads = 1; threads <= 2; ++threads) {
    model m = open_model(&fashion_artifact, FASHION_WEIGHTS, threads);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; ++i) {
      int32_t labels[BATCH] = {0};
      float loss;
      size_t size = copy_variables(m.weights, before, CAPACITY);
      labels[mistakes[i].position] = mistakes[i].label;
      REQUIRE_FAILURE(fashion_train(m.context, BATCH, images, labels, &loss, NULL),
                      INGOT_CHECK_FAILED, mistakes[i].message);
      copy_variables(m.weights, after, CAPACITY);
      REQUIRE(memcmp(before, after, size) == 0);

      /* Training goes on, and a step that succeeds does show in the comparison. */
      labels[mistakes[i].position] = CLASSES - 1;
      REQUIRE_OK(fashion_train(m.context, BATCH, images, labels, &loss, NULL));
      copy_variables(m.weights, after, CAPACITY);
      REQUIRE(memcmp(before, after, size) != 0);
    }
    close_model(m);
  }
  return EXIT_SUCCESS;
}
