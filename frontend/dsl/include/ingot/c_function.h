// Ops that are plain C functions, for CPU targets.
#pragma once

#include <ingot/tensor.h>

namespace ingot {

/// A function `void name(const T* input..., T* result, int64_t size...)`, with at most 16
/// parameters. Tensors are dense and row-major. It has to write the whole result and do nothing
/// else, since a call whose result is not needed is dropped, and equal calls are made once.
struct CFunction {
  std::string name;
  /// The C file that defines it, relative to the file that calls it. It is compiled with $CC into
  /// the model's object. Without one, the program that links or loads the model defines the
  /// function.
  std::string source = {};

  /// Its result. For a gradient, wrap the call in custom_vjp.
  Tensor operator()(const Tensors& inputs, DType dtype, const Shape& shape,
                    const std::vector<Dim>& sizes = {},
                    Location location = Location::current()) const;
};

} // namespace ingot
