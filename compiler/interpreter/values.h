// The interpreter's tensors: every element widened to 64 bits.
#pragma once

#include "dialects/graph/graph.h"

#include <ingot/runtime.hpp>

#include <bit>

namespace ingot::interpreter {

/// A float is held as a double, and any other type as an int64_t; a u64 as its bits.
class Element {
public:
  Element() = default;
  /// These round, or wrap, to the type.
  static Element real(double value, DType dtype);
  static Element integer(uint64_t bits, DType dtype);

  /// From and to the bits that the type has in memory.
  static Element decode(uint64_t bits, DType dtype);
  uint64_t encode(DType dtype) const;

  double real() const { return std::bit_cast<double>(bits_); }
  int64_t integer() const { return static_cast<int64_t>(bits_); }
  uint64_t bits() const { return bits_; }

private:
  explicit Element(uint64_t bits) : bits_(bits) {}

  uint64_t bits_ = 0;
};

using Index = llvm::SmallVector<int64_t, graph::max_rank>;

struct Tensor {
  Tensor() = default;
  /// Zeros.
  Tensor(DType dtype, Index shape);
  /// From elements as they lie in memory.
  Tensor(DType dtype, Index shape, const void* bytes);
  explicit Tensor(const runtime::Array& array);

  runtime::Array to_array() const;

  const Element& operator[](llvm::ArrayRef<int64_t> index) const {
    return elements[position(index)];
  }
  Element& operator[](llvm::ArrayRef<int64_t> index) { return elements[position(index)]; }
  int64_t position(llvm::ArrayRef<int64_t> index) const;

  DType dtype = f32;
  Index shape;
  std::vector<Element> elements;
};

/// Visits every index of a shape in row-major order.
void for_each_index(llvm::ArrayRef<int64_t> shape,
                    llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit);

/// Computes one element of an elementwise op. A unary op ignores `b` and `c`.
using ElementFunction = std::function<Element(Element a, Element b, Element c)>;
ElementFunction element_function(mlir::Operation* op);

/// The order of values, with NaN last.
std::weak_ordering sort_order(DType dtype, Element a, Element b);

/// One step of a reduction, and its start. Floats are not rounded to `dtype`.
Element reduce_step(graph::Reduction kind, DType dtype, Element a, Element b);
Element reduce_start(graph::Reduction kind, DType dtype);

} // namespace ingot::interpreter
