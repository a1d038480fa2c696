#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Comparison;
using graph::Val;

enum class Needs { any, floats };

template <typename... Operands>
auto promote(const Call& call, Needs needs, const Operands&... operands) {
  DType dtype = detail::common_dtype(call, {&operands...});
  if (needs == Needs::floats)
    dtype = detail::floating(dtype);
  std::array values{detail::value_as(call, operands, dtype)...};
  detail::broadcast_together(call, values);
  return values;
}

template <typename Op, Needs needs = Needs::any, typename... Rest>
Tensor apply(const char* name, const Operand& first, const Rest&... rest) {
  Call call(name, first);
  return call.result(std::apply([](auto... values) { return graph::elementwise<Op>(values...); },
                                promote(call, needs, first, rest...)));
}

Tensor apply_comparison(const char* name, Comparison kind, const Operand& a, const Operand& b) {
  Call call(name, a);
  auto [x, y] = promote(call, Needs::any, a, b);
  return call.result(compare(kind, x, y));
}

} // namespace

Tensor operator+(const Operand& a, const Operand& b) {
  return apply<graph::AddOp>("add (+)", a, b);
}
Tensor operator-(const Operand& a, const Operand& b) {
  return apply<graph::SubOp>("subtract (-)", a, b);
}
Tensor operator*(const Operand& a, const Operand& b) {
  return apply<graph::MulOp>("multiply (*)", a, b);
}
Tensor operator/(const Operand& a, const Operand& b) {
  return apply<graph::DivOp, Needs::floats>("divide (/)", a, b);
}
Tensor operator-(const Operand& x) { return apply<graph::NegOp>("negative (-)", x); }

Tensor operator==(const Operand& a, const Operand& b) {
  return apply_comparison("equal (==)", Comparison::eq, a, b);
}
Tensor operator!=(const Operand& a, const Operand& b) {
  return apply_comparison("not_equal (!=)", Comparison::ne, a, b);
}
Tensor operator<(const Operand& a, const Operand& b) {
  return apply_comparison("less (<)", Comparison::lt, a, b);
}
Tensor operator<=(const Operand& a, const Operand& b) {
  return apply_comparison("less_equal (<=)", Comparison::le, a, b);
}
Tensor operator>(const Operand& a, const Operand& b) {
  return apply_comparison("greater (>)", Comparison::gt, a, b);
}
Tensor operator>=(const Operand& a, const Operand& b) {
  return apply_comparison("greater_equal (>=)", Comparison::ge, a, b);
}

Tensor operator&(const Operand& a, const Operand& b) {
  return apply<graph::AndOp>("bitwise_and (&)", a, b);
}
Tensor operator|(const Operand& a, const Operand& b) {
  return apply<graph::OrOp>("bitwise_or (|)", a, b);
}
Tensor operator^(const Operand& a, const Operand& b) {
  return apply<graph::XorOp>("bitwise_xor (^)", a, b);
}
Tensor operator>>(const Operand& a, const Operand& b) {
  return apply<graph::ShiftRightOp>("right_shift (>>)", a, b);
}

Tensor maximum(const Operand& a, const Operand& b) { return apply<graph::MaxOp>("maximum", a, b); }
Tensor minimum(const Operand& a, const Operand& b) { return apply<graph::MinOp>("minimum", a, b); }
Tensor pow(const Operand& x, const Operand& exponent) {
  return apply<graph::PowOp>("pow", x, exponent);
}
Tensor abs(const Operand& x) { return apply<graph::AbsOp>("abs", x); }
Tensor sqrt(const Operand& x) { return apply<graph::SqrtOp, Needs::floats>("sqrt", x); }
Tensor exp(const Operand& x) { return apply<graph::ExpOp, Needs::floats>("exp", x); }
Tensor log(const Operand& x) { return apply<graph::LogOp, Needs::floats>("log", x); }
Tensor tanh(const Operand& x) { return apply<graph::TanhOp, Needs::floats>("tanh", x); }
Tensor stop_gradient(const Operand& x) { return apply<graph::StopGradientOp>("stop_gradient", x); }

Tensor relu(const Operand& x) {
  // Unlike maximum(x, 0), this has the gradient 0 at 0. A NaN fails the test and passes through.
  CallSite site("relu", x.location());
  return where(x <= 0, 0, x);
}

Tensor where(const Operand& condition, const Operand& on_true, const Operand& on_false) {
  Call call("where", condition);
  DType dtype = common_dtype(call, {&on_true, &on_false});
  std::array values{value_as(call, condition, boolean), value_as(call, on_true, dtype),
                    value_as(call, on_false, dtype)};
  broadcast_together(call, values);
  return call.result(select(values[0], values[1], values[2]));
}

Tensor cast(const Operand& x, DType dtype) {
  Call call("cast", x);
  return call.result(value_as(call, x, dtype));
}

} // namespace ingot
