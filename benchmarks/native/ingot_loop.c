/* Calls a model named `tiny` again and again, through the function in its generated header.
 * TENSORS lists that function's inputs and outputs, as in -DTENSORS=tensors[0],tensors[1]. */
#include <ingot/runtime.h>

#ifdef TENSORS
#include "tiny.h" /* written by `ingot compile` */
#else
/* Lets the file be checked without a model. */
#define TENSORS tensors[0], tensors[1]
ingot_status tiny_main(ingot_context* context, const float* x, float* y,
                       const ingot_call_options* options);
#endif

/* Returns a failure's message, or null. */
const char* repeat_call(ingot_context* context, float* const* tensors, int calls) {
  for (int i = 0; i < calls; ++i)
    if (tiny_main(context, TENSORS, NULL) != INGOT_OK)
      return ingot_error_message();
  return NULL;
}
