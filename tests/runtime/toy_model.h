/* A small artifact, written directly against the ABI so that the runtime's tests need no compiler.
 *
 *   sizes       batch 0..1024, length 2..8
 *   parameters  weight f32 [2, 3], resident transposed; bias f32 [2]
 *   state       step i64 []
 *
 *   predict(x f32 [batch, 3]) -> y f32 [batch, 2]
 *     y = x weight^T + bias, with the rows split between threads.
 *   train(x f32 [batch, 3], label i32 [batch]) -> loss f32 []
 *     Checks the labels. Then adds each row's first element to bias[label], counts the step, and
 *     checks that the loss, which is the sum of those elements, is finite.
 *   reset()
 *     Sets the step to 0 without reading it.
 *   halves(whole f64 [2*length + 1], like u8 [length]) -> "a/b", "a_b" f64 [length]
 *     Uses no variable. */
#ifndef INGOT_TESTS_RUNTIME_TOY_MODEL_H
#define INGOT_TESTS_RUNTIME_TOY_MODEL_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TOY_PREDICT, TOY_TRAIN, TOY_RESET, TOY_HALVES };

extern const ingot_artifact toy_artifact;

#ifdef __cplusplus
}
#endif

#endif
