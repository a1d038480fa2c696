// Operators that make a tensor from sizes.
#include "frontend/import/onnx/operators.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

Value filled(C c) {
  const auto* given = c.find<Stored>("value");
  if (given && (!given->read || given->size != 1 || given->element.narrow_bits() != 0))
    c.fail("cannot fill with " + std::to_string(given->size) + " values of the type " +
           given->element.name());
  return c.result(given ? Known::of(given->read()) : Known{f32, {}, {0.0}})
      .reshaped({})
      .broadcast(c.sizes(0));
}

Dim count_of_range(C c) {
  double step = c.real(2);
  c.require(step != 0 && c.known(0).elements.size() == 1 && c.known(1).elements.size() == 1,
            "needs a start, a limit, and a step that is not 0");
  const Number &start = c.known(0).elements[0], &limit = c.known(1).elements[0];
  if (std::holds_alternative<double>(start) && std::holds_alternative<double>(limit)) {
    double count = std::ceil((c.real(1) - c.real(0)) / step);
    c.require(count < 0x1p62, "the range has no end");
    return static_cast<std::int64_t>(std::max(count, 0.0));
  }
  std::optional<Ratio> from = to_ratio(start), to = to_ratio(limit),
                       by = to_ratio(c.known(2).elements[0]);
  if (!from || !to || !by)
    c.fail("a range that depends on named sizes needs numbers with few digits");
  Dim length = (to->top * from->bottom - from->top * to->bottom) * by->bottom,
      unit = by->top * from->bottom * to->bottom;
  return greatest(step > 0 ? ceil_divide(length, unit) : ceil_divide(0 - length, 0 - unit), 0);
}

Value range(C c) {
  Dim count = count_of_range(c);
  DType dtype = c.known(0).dtype;
  if (std::optional<Integers> shape = small_shape({count}); shape && is_integer(dtype)) {
    Known all{dtype, *shape, {}};
    for (std::int64_t i = 0; i < shape->front(); ++i)
      all.elements.emplace_back(Ratio{c.size(0) + i * c.size(2)});
    return c.result(all);
  }
  Tensor start = c.scalar(0), step = c.scalar(2);
  return cast(arange(count) * (is_floating(dtype) ? widened(step) : step) + start, start.dtype());
}

Tensor eye(C c) {
  Tensor like = c.ranked(0, 2);
  return cast(arange(like.dim(1)) - expand_dims(arange(like.dim(0)), 1) == c.integer("k", 0),
              c.dtype("dtype", like.dtype()));
}

/// An index out of range sets nothing.
Tensor mark(C c) {
  Tensor indices = cast(c[0], i64), values = reshape(c[2], {2});
  int rank = indices.rank() + 1, axis = c.axis("axis", -1, rank);
  Dim depth = c.size(1);
  if (c.opset() >= 11)
    indices = where(indices < 0, indices + depth, indices);
  return where(expand_dims(indices, axis) == along(arange(depth), axis, rank),
               element(values, 0, 1), element(values, 0, 0));
}

} // namespace

Operators creation_operators() {
  return {{"ConstantOfShape", 9, filled, {0}},
          {"Range", 11, range, {0, 1, 2}},
          {"EyeLike", 9, eye},
          {"OneHot", 9, mark, {1}}};
}

} // namespace ingot::onnx
