// What a name of the ONNX graph stands for while Ingot's graph is built.
#pragma once

#include "frontend/import/onnx/known.h"

#include <ingot/module.h>

namespace ingot::onnx {

class Value;
using Values = std::vector<Value>;

/// Known elements and variables become ops only where they are used.
class Value {
public:
  Value(Tensor tensor) : content_(tensor) {}
  explicit Value(Variable variable) : content_(std::move(variable)) {}
  /// `held_as` is its type as a tensor, which differs if another type takes the place of f32.
  Value(Known known, DType held_as)
      : content_(Constant{std::make_shared<Known>(std::move(known)), held_as}) {}

  Tensor tensor() const;
  /// May be null.
  const Known* known() const;
  /// Its element if there is just one, and that is a constant.
  std::optional<double> constant() const;
  DType dtype() const;
  Shape shape() const;
  int rank() const { return static_cast<int>(shape().size()); }

  // The DSL's functions, for axes that count from the front. What is known stays so.
  Value reshaped(const Shape& extents) const;
  Value transposed(const std::vector<int>& order) const;
  Value broadcast(const Shape& extents) const;
  Value sliced(int axis, const Slice& range) const;
  Value taken(const Value& indices, int axis) const;
  static Value joined(const Values& parts, int axis);

private:
  struct Constant {
    std::shared_ptr<const Known> known;
    DType held_as;
  };

  std::variant<Tensor, Variable, Constant> content_;
};

Tensors tensors_of(const Values& values);

/// NumPy's rule. If two extents differ, this gives a constant, or else the first, and leaves the
/// mistake or the check to the op that uses it.
Shape broadcast_shapes(Shape a, Shape b);

} // namespace ingot::onnx
