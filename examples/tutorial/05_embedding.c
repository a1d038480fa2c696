#include "spring.h"

#include <stdio.h>
#include <stdlib.h>

static void check(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "%s\n", ingot_error_message());
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  ingot_weights* weights;
  ingot_context* context;
  check(ingot_weights_create(&spring_artifact, NULL, &weights));
  check(ingot_context_create(weights, NULL, &context));

  const float load[2] = {0.25f, 4};
  float length[2];
  check(spring_predict(context, 2, load, length, NULL));
  printf("%.3f %.3f\n", length[0], length[1]);

  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
}
