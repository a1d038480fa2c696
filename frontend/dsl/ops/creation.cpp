#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {

using detail::Call;
using graph::Val;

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

Tensor random_bits(const Operand& key, const Shape& shape) {
  Call call("random_bits", key);
  bool is_tensor = std::holds_alternative<Tensor>(detail::Access::content(key));
  Val value = is_tensor ? value_of(call, key) : value_as(call, key, u64);
  return call.result(call.b.random_bits(value, call.type(u32, shape).getShape()));
}

Tensor random_uniform(const Operand& key, DType dtype, const Shape& shape, double low,
                      double high) {
  Call call("random_uniform", key);
  Dim count = detail::Access::dim(call.type(dtype, shape).elements());
  if (!is_floating(dtype))
    call.fail("needs a floating-point type, not {}", dtype);
  // As many random bits as the type has significant ones: 24 of one word, or 27 and 26 of two.
  Tensor unit;
  if (dtype == f64) {
    Tensor words = random_bits(key, {count, 2}) >> constant<uint32_t>({2}, {5, 6});
    unit = reshape(sum(words * constant<double>({2}, {0x1p-27, 0x1p-53}), 1), shape);
  } else {
    unit = cast(random_bits(key, shape) >> 8, f32) * 0x1p-24;
  }
  return cast(unit * (high - low) + low, dtype);
}

} // namespace ingot
