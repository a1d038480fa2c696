#include "frontend/dsl/operands.h"

namespace ingot {
namespace {

using detail::Access;
using detail::Call;

graph::TensorType type_of(const Tensor& tensor, const char* asked, Location location) {
  return Call(asked, location).value(tensor).type();
}

} // namespace

std::string to_string(DType dtype) { return graph::dtype_name(dtype).str(); }
bool is_floating(DType dtype) { return graph::is_float(dtype); }
bool is_integer(DType dtype) { return graph::is_integer(dtype); }

DType Tensor::dtype(Location location) const {
  return type_of(*this, "dtype", location).getDtype();
}

Shape Tensor::shape(Location location) const {
  return Access::shape(type_of(*this, "shape", location).getShape());
}

int Tensor::rank(Location location) const {
  return static_cast<int>(type_of(*this, "rank", location).rank());
}

Dim Tensor::dim(int axis, Location location) const {
  Call call("dim", location);
  graph::TensorType type = call.value(*this).type();
  return Access::dim(type.getShape()[call.axis(axis, type.rank(), type)]);
}

std::string Tensor::type_name(Location location) const {
  return type_of(*this, "type_name", location).str();
}

Operand::Operand(const Variable& variable, Location location)
    : value_(variable.value(location)), location_(location) {}

Tensor Operand::tensor() const {
  Call call("tensor", *this);
  return call.result(value_of(call, *this));
}

} // namespace ingot
