#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

template <typename... Operands>
auto as_floats(const Call& call, const Operands&... operands) {
  DType dtype = detail::floating(detail::common_dtype(call, {&operands...}));
  std::array values{detail::value_as(call, operands, dtype)...};
  detail::broadcast_together(call, values);
  return values;
}

template <typename Op, typename... Rest>
Tensor apply(const char* name, const Operand& first, const Rest&... rest) {
  Call call(name, first);
  return call.result(std::apply([](auto... values) { return graph::elementwise<Op>(values...); },
                                as_floats(call, first, rest...)));
}

/// A formula whose steps, and those of its derivative, are not rounded to a half.
Tensor apply_formula(const char* name, const Operand& x, Val (*formula)(Val)) {
  Call call(name, x);
  auto [value] = as_floats(call, x);
  return call.result(
      convert(formula(convert(value, detail::working(value.dtype()))), value.dtype()));
}

Tensor apply_polygamma(const char* name, int order, const Operand& x) {
  Call call(name, x);
  auto [value] = as_floats(call, x);
  return call.result(call.b.create<graph::PolygammaOp>(value.type(), value, int64_t{order}));
}

} // namespace

Tensor square(const Operand& x) {
  Call call("square", x);
  Val value = value_of(call, x);
  return call.result(value * value);
}

Tensor reciprocal(const Operand& x) {
  return apply_formula("reciprocal", x, [](Val v) { return v.filled(1) / v; });
}

Tensor rsqrt(const Operand& x) {
  return apply_formula("rsqrt", x,
                       [](Val v) { return v.filled(1) / graph::elementwise<graph::SqrtOp>(v); });
}

Tensor exp2(const Operand& x) {
  return apply_formula("exp2", x, [](Val v) { return pow(v.filled(2), v); });
}

Tensor exp10(const Operand& x) {
  return apply_formula("exp10", x, [](Val v) { return pow(v.filled(10), v); });
}

Tensor arctan(const Operand& x) {
  return apply_formula("arctan", x,
                       [](Val v) { return graph::elementwise<graph::Atan2Op>(v, v.filled(1)); });
}

Tensor arctan2(const Operand& y, const Operand& x) {
  return apply<graph::Atan2Op>("arctan2", y, x);
}
Tensor hypot(const Operand& x, const Operand& y) { return apply<graph::HypotOp>("hypot", x, y); }

Tensor cbrt(const Operand& x) { return apply<graph::CbrtOp>("cbrt", x); }
Tensor expm1(const Operand& x) { return apply<graph::Expm1Op>("expm1", x); }
Tensor log2(const Operand& x) { return apply<graph::Log2Op>("log2", x); }
Tensor log10(const Operand& x) { return apply<graph::Log10Op>("log10", x); }
Tensor log1p(const Operand& x) { return apply<graph::Log1pOp>("log1p", x); }
Tensor sigmoid(const Operand& x) { return apply<graph::SigmoidOp>("sigmoid", x); }
Tensor sin(const Operand& x) { return apply<graph::SinOp>("sin", x); }
Tensor cos(const Operand& x) { return apply<graph::CosOp>("cos", x); }
Tensor tan(const Operand& x) { return apply<graph::TanOp>("tan", x); }
Tensor arcsin(const Operand& x) { return apply<graph::AsinOp>("arcsin", x); }
Tensor arccos(const Operand& x) { return apply<graph::AcosOp>("arccos", x); }
Tensor sinh(const Operand& x) { return apply<graph::SinhOp>("sinh", x); }
Tensor cosh(const Operand& x) { return apply<graph::CoshOp>("cosh", x); }
Tensor arcsinh(const Operand& x) { return apply<graph::AsinhOp>("arcsinh", x); }
Tensor arccosh(const Operand& x) { return apply<graph::AcoshOp>("arccosh", x); }
Tensor arctanh(const Operand& x) { return apply<graph::AtanhOp>("arctanh", x); }
Tensor erf(const Operand& x) { return apply<graph::ErfOp>("erf", x); }
Tensor erfc(const Operand& x) { return apply<graph::ErfcOp>("erfc", x); }
Tensor lgamma(const Operand& x) { return apply<graph::LgammaOp>("lgamma", x); }
Tensor digamma(const Operand& x) { return apply_polygamma("digamma", 0, x); }
Tensor polygamma(int order, const Operand& x) { return apply_polygamma("polygamma", order, x); }

} // namespace ingot
