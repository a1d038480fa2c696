/* The one look into a context that tests need. Its layout is C's, with atomic fields. */
#include "tests/support/call_of.h"

#include "runtime/core/context.h"

ingot_abi_call* ingot_test_call_of(ingot_context* context) { return &context->call; }

const ingot_artifact* ingot_test_variant_of(const ingot_context* context) {
  return context->artifact;
}
