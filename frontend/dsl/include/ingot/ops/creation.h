// Tensors made from nothing, from literals, or from a random key.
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

/// u32 words from a u64 scalar key (Philox4x32-10): the same key gives the same words.
Tensor random_bits(const Operand& key, const Shape& shape);
/// Uniform between `low` and `high`.
Tensor random_uniform(const Operand& key, DType dtype, const Shape& shape, double low = 0,
                      double high = 1);

} // namespace ingot
