/* The model kept, compiled by Ingot for x86-64-v2. Do not edit: link with kept.o.
 *
 * Create weights from &kept_artifact, which embeds their values, create a context from those, and
 * call the functions below. Tensors are dense and row-major, and no output may overlap another
 * tensor. A call allocates nothing. If its status is not INGOT_OK, ingot_error_message() says why.
 * `options` may be NULL.
 *
 * Variables:
 *   parameter  fixed, f32[20, 4]
 *   parameter  bias, f32[20]
 *   state      sgd.lr, f32[]
 *   state      sgd.current_lr, f32[]
 *   state      sgd.step, i64[]
 *   state      sgd.momentum_buffer.bias, f32[20]
 *   parameter  table, u8[2, 136], blocks of q8_0
 */
#ifndef INGOT_MODEL_kept_H
#define INGOT_MODEL_kept_H

#include <ingot/runtime.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const ingot_artifact kept_artifact;

/* The entry point "predict".
 *   batch  from 0 to 8
 *   x      input, f32[batch, 4]
 *   y      output, f32[batch, 20]
 */
static inline ingot_status kept_predict(
    ingot_context* context,
    int64_t batch,
    const float* x,
    float* y,
    const ingot_call_options* options) {
  const int64_t sizes[] = {batch};
  const void* const inputs[] = {x};
  void* const outputs[] = {y};
  return ingot_call_sized(context, &kept_artifact, 0, UINT64_C(0x9d59bf9c72c045e5),
                          sizes, inputs, outputs, options);
}

/* The entry point "train". It writes the weights, and needs them to itself.
 *   batch  from 0 to 8
 *   x      input, f32[batch, 4]
 *   loss   output, f32[]
 */
static inline ingot_status kept_train(
    ingot_context* context,
    int64_t batch,
    const float* x,
    float* loss,
    const ingot_call_options* options) {
  const int64_t sizes[] = {batch};
  const void* const inputs[] = {x};
  void* const outputs[] = {loss};
  return ingot_call_sized(context, &kept_artifact, 1, UINT64_C(0x687d7e7c7cb9dd9),
                          sizes, inputs, outputs, options);
}

/* The entry point "add".
 *   row     input, i32[]
 *   totals  output, f32[slots]
 */
static inline ingot_status kept_add(
    ingot_context* context,
    const int32_t* row,
    float* totals,
    const ingot_call_options* options) {
  const void* const inputs[] = {row};
  void* const outputs[] = {totals};
  return ingot_call_sized(context, &kept_artifact, 2, UINT64_C(0x7023b326af9e5b23),
                          NULL, inputs, outputs, options);
}

#ifdef __cplusplus
}
#endif

#endif
