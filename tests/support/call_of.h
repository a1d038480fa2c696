#ifndef INGOT_TESTS_SUPPORT_CALL_OF_H
#define INGOT_TESTS_SUPPORT_CALL_OF_H

#include "runtime/core/abi.h"

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What generated code is given. Its sizes are those of the latest ingot_output_shapes(). */
ingot_abi_call* ingot_test_call_of(ingot_context* context);
const ingot_artifact* ingot_test_variant_of(const ingot_context* context);

#ifdef __cplusplus
}
#endif

#endif
