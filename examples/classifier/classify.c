/* Prints the probability of each class, for the features on the command line. It links only the
 * object that `build` made, and the core runtime. */
#include "classifier.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 1024 };

int main(int argc, char** argv) {
  ingot_tensor_info x = INGOT_INIT(ingot_tensor_info), probs = INGOT_INIT(ingot_tensor_info);
  ingot_describe_input(&classifier_artifact, 0, 0, &x);
  ingot_describe_output(&classifier_artifact, 0, 0, &probs);
  if (argc - 1 != x.shape[1] || argc > MOST || probs.shape[1] > MOST) {
    fprintf(stderr, "usage: %s FEATURE... (%d of them)\n", argv[0], (int)x.shape[1]);
    return 1;
  }
  float features[MOST], probabilities[MOST];
  for (int i = 1; i < argc; i++)
    features[i - 1] = strtof(argv[i], NULL);

  ingot_weights* weights = NULL;
  ingot_context* context = NULL;
  const int has_failed = ingot_weights_create(&classifier_artifact, NULL, &weights) ||
                         ingot_context_create(weights, NULL, &context) ||
                         classifier_predict(context, 1, features, probabilities, NULL);
  if (has_failed)
    fprintf(stderr, "error: %s\n", ingot_error_message());
  for (int i = 0; !has_failed && i < probs.shape[1]; i++)
    printf("%.6f\n", probabilities[i]);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  return has_failed;
}
