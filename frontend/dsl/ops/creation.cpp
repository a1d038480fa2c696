#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {

using detail::Call;

Tensor zeros(DType dtype, const Shape& shape, Location location) {
  Call call("zeros", location);
  return call.result(call.b.full(call.type(dtype, shape), 0));
}

Tensor ones(DType dtype, const Shape& shape, Location location) {
  Call call("ones", location);
  return call.result(call.b.full(call.type(dtype, shape), 1));
}

Tensor full(DType dtype, const Shape& shape, const Operand& value) {
  CallSite site("full", value.location());
  return broadcast_to(cast(value, dtype), shape);
}

Tensor arange(const Dim& count, Location location) {
  Call call("arange", location);
  return call.result(call.b.iota(call.type(i64, {count}).getShape(), 0));
}

Tensor detail::constant(DType dtype, const Shape& shape, const void* data, size_t count,
                        Location location) {
  Call call("constant", location);
  graph::TensorType type = call.type(dtype, shape);
  if (!type.is_static() || type.elements() != static_cast<int64_t>(count))
    call.fail("{} values do not fill {}", count, type);
  llvm::ArrayRef bytes(static_cast<const char*>(data), count * graph::byte_width(dtype));
  return call.result(call.b.constant(type, make_literal(type, bytes)));
}

} // namespace ingot
