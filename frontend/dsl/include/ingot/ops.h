// The tensor functions. Names, broadcasting and defaults are NumPy's; docs/dsl.md has the details.
// A mistake throws an Error that names the caller's line.
#pragma once

#include <ingot/module.h>

namespace ingot {

// ---- Creation ----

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

// ---- Elementwise ----

Tensor operator+(const Operand& a, const Operand& b);
Tensor operator-(const Operand& a, const Operand& b);
Tensor operator*(const Operand& a, const Operand& b);
/// Integers give f32.
Tensor operator/(const Operand& a, const Operand& b);
Tensor operator-(const Operand& x);

Tensor operator==(const Operand& a, const Operand& b);
Tensor operator!=(const Operand& a, const Operand& b);
Tensor operator<(const Operand& a, const Operand& b);
Tensor operator<=(const Operand& a, const Operand& b);
Tensor operator>(const Operand& a, const Operand& b);
Tensor operator>=(const Operand& a, const Operand& b);

// On bool and on integers.
Tensor operator&(const Operand& a, const Operand& b);
Tensor operator|(const Operand& a, const Operand& b);
Tensor operator^(const Operand& a, const Operand& b);
Tensor operator>>(const Operand& a, const Operand& b);

Tensor maximum(const Operand& a, const Operand& b);
Tensor minimum(const Operand& a, const Operand& b);
Tensor pow(const Operand& x, const Operand& exponent);
Tensor abs(const Operand& x);
Tensor sqrt(const Operand& x);
Tensor exp(const Operand& x);
Tensor log(const Operand& x);
Tensor tanh(const Operand& x);
Tensor relu(const Operand& x);
Tensor where(const Operand& condition, const Operand& on_true, const Operand& on_false);
/// A float becomes an integer by truncation, saturating at the ends; NaN becomes 0.
Tensor cast(const Operand& x, DType dtype);

// ---- Reductions. No elements give the identity, which for max is minus infinity. ----

Tensor sum(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor prod(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor mean(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor max(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor min(const Operand& x, const Axes& axes = Axes::all(), bool keepdims = false);
Tensor softmax(const Operand& x, int axis = -1);
Tensor log_softmax(const Operand& x, int axis = -1);

// ---- Shapes and indexing ----

/// One extent may be -1, for whatever the others leave.
Tensor reshape(const Operand& x, const Shape& shape);
/// Reverses the axes by default.
Tensor transpose(const Operand& x, const Axes& axes = Axes::all());
Tensor broadcast_to(const Operand& x, const Shape& shape);
/// Inserts axes of extent 1, at these positions of the result.
Tensor expand_dims(const Operand& x, const Axes& axes);

/// Picks along an axis, which the indices' axes replace. A negative index counts from the end, and
/// one out of range fails the call.
Tensor take(const Operand& x, const Operand& indices, int axis);
/// Picks from the flattened tensor.
Tensor take(const Operand& x, const Operand& indices);

/// Fails the call, before any variable changes, unless every element of `condition` is true. Each
/// "{}" in the message shows the next of at most four integer `values`: its largest element where
/// the condition fails.
void check(const Operand& condition, const std::string& message,
           const std::vector<Operand>& values = {});

// ---- Products ----

Tensor matmul(const Operand& a, const Operand& b);

// ---- Differentiation ----

/// The gradient of a scalar. It is zeros where `loss` does not depend on `x`.
Tensor grad(const Operand& loss, const Operand& x);
/// For a variable, the sum over the values that it has had in this entry point.
Tensor grad(const Operand& loss, const Variable& x);
/// Several gradients, from one backward pass.
std::vector<Tensor> grad(const Operand& loss, const std::vector<Tensor>& xs);
std::vector<Tensor> grad(const Operand& loss, const std::vector<Variable>& xs);
/// Whether a gradient flows from `y` to each of `xs`.
std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs);
/// The same value, through which no gradient flows.
Tensor stop_gradient(const Operand& x);

} // namespace ingot
