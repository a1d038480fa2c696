// Changes what a variable reads as, for every layer that uses it. nn::LoRA is built on this.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// A matrix with something added to it.
struct Adapted {
  /// The sum, in the matrix's type. It costs nothing unless something other than `matmul` uses it.
  Tensor value;
  /// `x` times what was added, or times the transpose of that.
  std::function<Tensor(const Tensor& x, bool is_transposed)> product;
};

/// Takes the value that a variable holds.
using Adapter = std::function<Adapted(const Tensor& stored)>;

/// From now on the matrix reads as the adapter's `value`, and cannot be assigned. Where it is the
/// right operand of `matmul`, as it is or transposed or cast, the result is the product with the
/// stored matrix plus the adapter's own `product`. A null adapter undoes this.
///
/// An adapter holds variables, and so the module. The module therefore does not own it: the caller
/// keeps it for as long as entry points use the matrix.
void adapt(const Variable& matrix, const std::shared_ptr<const Adapter>& adapter,
           Location location = Location::current());

bool is_adapted(const Variable& variable);

} // namespace ingot
