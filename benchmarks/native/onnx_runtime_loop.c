/* Calls either of the two functions of ONNX Runtime's C API that run a session, again and again.
 * Each loop returns the OrtStatus of a failure, or null. */
#include <stddef.h>

typedef void* (*run_function)(void* session, const void* options, const char* const* input_names,
                              const void* const* inputs, size_t input_count,
                              const char* const* output_names, size_t output_count, void** outputs);
typedef void* (*bound_function)(void* session, const void* options, const void* binding);

/* `names` and `values` hold the inputs and then the outputs. */
void* repeat_run(run_function run, void* session, const void* options, const char* const* names,
                 void** values, int input_count, int output_count, int calls) {
  void* status = NULL;
  for (int i = 0; i < calls && !status; ++i)
    status = run(session, options, names, (const void* const*)values, input_count,
                 names + input_count, output_count, values + input_count);
  return status;
}

void* repeat_run_with_binding(bound_function run, void* session, const void* options,
                              const void* binding, int calls) {
  void* status = NULL;
  for (int i = 0; i < calls && !status; ++i)
    status = run(session, options, binding);
  return status;
}
