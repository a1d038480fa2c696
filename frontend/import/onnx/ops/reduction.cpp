// Operators that reduce, accumulate or order along axes.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;
using Reduce = Tensor (*)(const Tensor&, const Axes&, bool);

Operator reduction(const char* name, Reduce f) {
  auto build = [f](C c) {
    Tensor x = c[0];
    std::optional<Shape> axes = c.list("axes", 1);
    if (!axes || axes->empty())
      axes = c.flag("noop_with_empty_axes") ? std::optional(Shape()) : std::nullopt;
    return cast(f(x, c.axes(axes, x.rank()), c.flag("keepdims", true)), x.dtype());
  };
  return {name, 1, build, {1}};
}

/// Integers keep their digits in f64.
Tensor real(const Tensor& x) { return is_floating(x.dtype()) ? widened(x) : cast(x, f64); }
Tensor summable(const Tensor& x) { return is_floating(x.dtype()) ? widened(x) : x; }

Tensor position_of_extreme(C c, bool is_max) {
  Tensor x = c[0];
  int axis = c.axis("axis", 0, x.rank());
  bool last = c.flag("select_last_index"), keeps = c.flag("keepdims", true);
  Tensor searched = last ? flip(x, axis) : x;
  Tensor position = is_max ? argmax(searched, axis, keeps) : argmin(searched, axis, keeps);
  return last ? (x.dim(axis) - 1) - position : position;
}

Tensor accumulate(C c, bool multiplies) {
  Tensor x = c[0];
  int axis = c.axis(c.integer(1), x.rank());
  x = c.flag("reverse") ? flip(x, axis) : x;
  if (c.flag("exclusive"))
    x = slice(pad_or_crop(x, axis, {1, 0}, full(x.dtype(), {}, multiplies ? 1 : 0)), axis,
              {.stop = x.dim(axis)});
  x = cast(multiplies ? cumprod(x, axis) : cumsum(x, axis), x.dtype());
  return c.flag("reverse") ? flip(x, axis) : x;
}

Tensors top(C c, const Dim& count) {
  Tensor x = c[0];
  int axis = c.axis("axis", -1, x.rank());
  if (c.flag("largest", true)) {
    auto [values, indices] = top_k(x, count, axis);
    return {values, indices};
  }
  Tensor indices = dynamic_slice(argsort(x, axis), axis, 0, count);
  return {take_along_axis(x, indices, axis), indices};
}

/// Before opset 13 these work on all axes from the given one, as if those were one.
Operator over_rows(const char* name, Tensor (*f)(const Operand&, int)) {
  auto build = [f](C c) {
    Tensor x = c[0];
    int axis = c.axis("axis", c.opset() < 13 ? 1 : -1, x.rank());
    if (c.opset() >= 13)
      return f(x, axis);
    return reshape(f(reshape(x, extents(x, 0, axis) + Shape{product(extents(x, axis))}), axis),
                   x.shape());
  };
  return {name, 1, build};
}

Tensor hardmax(const Operand& operand, int axis) {
  Tensor x = operand.tensor();
  return cast(along(arange(x.dim(axis)), axis, x.rank()) == argmax(x, axis, true), x.dtype());
}

} // namespace

Operators reduction_operators() {
  using X = const Tensor&;
  using A = const Axes&;
  return {
      reduction("ReduceSum", [](X x, A a, bool k) { return sum(x, a, k); }),
      reduction("ReduceProd", [](X x, A a, bool k) { return prod(x, a, k); }),
      reduction("ReduceMean", [](X x, A a, bool k) { return mean(real(x), a, k); }),
      reduction("ReduceMax", [](X x, A a, bool k) { return max(x, a, k); }),
      reduction("ReduceMin", [](X x, A a, bool k) { return min(x, a, k); }),
      reduction("ReduceL1", [](X x, A a, bool k) { return sum(abs(x), a, k); }),
      reduction("ReduceL2", [](X x, A a, bool k) { return norm(real(x), a, k); }),
      reduction("ReduceSumSquare", [](X x, A a, bool k) { return sum(square(summable(x)), a, k); }),
      reduction("ReduceLogSum", [](X x, A a, bool k) { return log(sum(real(x), a, k)); }),
      reduction("ReduceLogSumExp", [](X x, A a, bool k) { return logsumexp(real(x), a, k); }),
      {"ArgMax", 1, [](C c) { return position_of_extreme(c, true); }},
      {"ArgMin", 1, [](C c) { return position_of_extreme(c, false); }},
      {"CumSum", 11, [](C c) { return accumulate(c, false); }, {1}},
      {"CumProd", 26, [](C c) { return accumulate(c, true); }, {1}},
      {"TopK", 1, [](C c) { return top(c, c.integer("k")); }},
      {"TopK", 10, [](C c) { return top(c, c.size(1)); }, {1}},
      over_rows("Softmax", softmax),
      over_rows("LogSoftmax", log_softmax),
      over_rows("Hardmax", hardmax)};
}

} // namespace ingot::onnx
