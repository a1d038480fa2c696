#include "frontend/dsl/operands.h"

#include <ingot/ops/autocast.h>

namespace ingot {
namespace {

DType& chosen() {
  thread_local DType dtype = f32;
  return dtype;
}

} // namespace

Autocast::Autocast(DType dtype, Location location) : outer_(chosen()) {
  if (dtype != f32 && !graph::is_half(dtype))
    CallSite("Autocast", location).fail("needs f16, bf16 or f32, not " + to_string(dtype));
  chosen() = dtype;
}

Autocast::~Autocast() { chosen() = outer_; }

DType detail::product_dtype(const Call& call, Operands operands) {
  DType dtype = common_dtype(call, operands);
  bool applies = chosen() != f32 && call.body.is_entry() && (dtype == f32 || graph::is_half(dtype));
  return applies ? chosen() : dtype;
}

} // namespace ingot
