#include "compiler/interpreter/values.h"

#include <cstring>
#include <numeric>

namespace ingot::interpreter {

namespace {

llvm::APFloat narrowed(double value, DType dtype) {
  llvm::APFloat number(value);
  bool inexact = false;
  number.convert(graph::float_semantics(dtype), llvm::APFloat::rmNearestTiesToEven, &inexact);
  return number;
}

} // namespace

Element Element::real(double value, DType dtype) {
  if (graph::is_half(dtype))
    value = narrowed(value, dtype).convertToDouble();
  return Element(std::bit_cast<uint64_t>(dtype == f32 ? static_cast<float>(value) : value));
}

Element Element::decode(uint64_t bits, DType dtype) {
  if (!graph::is_float(dtype))
    return integer(dtype == boolean ? bits != 0 : bits, dtype);
  if (dtype == f32)
    return real(std::bit_cast<float>(static_cast<uint32_t>(bits)), f32);
  if (dtype == f64)
    return Element(bits);
  return real(llvm::APFloat(graph::float_semantics(dtype), llvm::APInt(16, bits & 0xFFFF))
                  .convertToDouble(),
              f64);
}

uint64_t Element::encode(DType dtype) const {
  if (graph::is_half(dtype))
    return narrowed(real(), dtype).bitcastToAPInt().getZExtValue();
  return dtype == f32 ? std::bit_cast<uint32_t>(static_cast<float>(real())) : bits_;
}

Element Element::integer(uint64_t bits, DType dtype) {
  unsigned width = graph::bit_width(dtype);
  if (graph::is_signed(dtype))
    return Element(llvm::SignExtend64(bits, width));
  return Element(bits & llvm::maxUIntN(width));
}

Tensor::Tensor(DType dtype, Index shape)
    : dtype(dtype), shape(shape),
      elements(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies())) {}

Tensor::Tensor(DType dtype, Index shape, const void* bytes) : Tensor(dtype, std::move(shape)) {
  const auto* from = static_cast<const char*>(bytes);
  size_t width = graph::byte_width(dtype);
  for (Element& element : elements) {
    uint64_t bits = 0;
    std::memcpy(&bits, from, width);
    from += width;
    element = Element::decode(bits, dtype);
  }
}

Tensor::Tensor(const runtime::Array& array)
    : Tensor(array.dtype(), {array.shape().begin(), array.shape().end()}, array.bytes().data()) {}

runtime::Array Tensor::to_array() const {
  runtime::Array array(dtype, {shape.begin(), shape.end()});
  std::byte* to = array.bytes().data();
  size_t width = graph::byte_width(dtype);
  for (Element element : elements) {
    uint64_t bits = element.encode(dtype);
    std::memcpy(to, &bits, width);
    to += width;
  }
  return array;
}

int64_t Tensor::position(llvm::ArrayRef<int64_t> index) const {
  int64_t position = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis)
    position = position * shape[axis] + index[axis];
  return position;
}

void for_each_index(llvm::ArrayRef<int64_t> shape,
                    llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit) {
  if (llvm::is_contained(shape, 0))
    return;
  Index index(shape.size(), 0);
  for (;;) {
    visit(index);
    auto axis = std::ssize(shape) - 1;
    for (; axis >= 0 && ++index[axis] == shape[axis]; --axis)
      index[axis] = 0;
    if (axis < 0)
      return;
  }
}

} // namespace ingot::interpreter
