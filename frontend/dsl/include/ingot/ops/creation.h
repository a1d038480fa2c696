// Tensors made from nothing, or from literals.
#pragma once

#include <ingot/module.h>

namespace ingot {

Tensor zeros(DType dtype, const Shape& shape, Location location = Location::current());
Tensor ones(DType dtype, const Shape& shape, Location location = Location::current());
Tensor full(DType dtype, const Shape& shape, const Operand& value);
/// 0, 1, ..., count - 1, as i64.
Tensor arange(const Dim& count, Location location = Location::current());

namespace detail {
Tensor constant(DType dtype, const Shape& shape, const void* data, std::size_t count,
                Location location);
} // namespace detail

/// A literal, in row-major order. It becomes part of the code: weights belong in variables.
template <typename T>
Tensor constant(const Shape& shape, const std::vector<T>& values,
                Location location = Location::current()) {
  using Stored = std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>;
  const std::vector<Stored> stored(values.begin(), values.end());
  return detail::constant(dtype_of<T>(), shape, stored.data(), stored.size(), location);
}

} // namespace ingot
