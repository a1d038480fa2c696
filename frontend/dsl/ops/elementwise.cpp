#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

#include <cmath>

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

/// A number may lie outside the range of a half, and the result inside it: so they meet in f32.
template <typename Op, Needs needs = Needs::any>
Tensor apply_arithmetic(const char* name, const Operand& a, const Operand& b) {
  Call call(name, a);
  auto is_tensor = [](const Operand& x) {
    return std::holds_alternative<Tensor>(detail::Access::content(x));
  };
  DType dtype = detail::common_dtype(call, {&a, &b});
  if (!graph::is_half(dtype) || is_tensor(a) == is_tensor(b))
    return apply<Op, needs>(name, a, b);
  auto wide = [&](const Operand& x) { return Operand(call.result(value_as(call, x, f32))); };
  return call.result(convert(call.value(apply<Op>(name, wide(a), wide(b))), dtype));
}

Tensor apply_comparison(const char* name, Comparison kind, const Operand& a, const Operand& b) {
  Call call(name, a);
  auto [x, y] = promote(call, Needs::any, a, b);
  return call.result(compare(kind, x, y));
}

template <typename Op>
Tensor apply_rounding(const char* name, const Operand& x) {
  Call call(name, x);
  Val value = value_of(call, x);
  return call.result(is_floating(value.dtype()) ? graph::elementwise<Op>(value) : value);
}

template <typename Op>
Tensor apply_logic(const char* name, const Operand& a, const Operand& b) {
  CallSite site(name, a.location());
  return apply<Op>(name, Operand(cast(a, boolean)), Operand(cast(b, boolean)));
}

/// A division that rounds towards 0, and what it takes to round down instead.
struct Division {
  Division(const Call& call, const Operand& a, const Operand& b) {
    auto [x, y] = promote(call, Needs::any, a, b);
    dividend = x;
    divisor = y;
    rest = graph::elementwise<graph::RemOp>(x, y);
  }

  Val dividend, divisor, rest;

  Val rounded_up() const {
    Val zero = rest.filled(0), rest_is_negative = rest < zero;
    Val differ_in_sign = rest_is_negative ^ (divisor < zero);
    return differ_in_sign & compare(Comparison::ne, rest, zero);
  }

  Val quotient(bool rounds_down) const {
    DType dtype = rest.dtype();
    if (!is_floating(dtype)) {
      Val whole = graph::elementwise<graph::QuotientOp>(dividend, divisor);
      return rounds_down ? whole - convert(rounded_up(), dtype) : whole;
    }
    // Rounding a / b could step over a whole number, as in 1 / 0.1. This agrees with the remainder.
    auto wide = [&](Val v) { return convert(v, detail::working(dtype)); };
    Val ratio = wide(dividend) / wide(divisor);
    Val whole = graph::elementwise<graph::RoundOp>((wide(dividend) - wide(rest)) / wide(divisor));
    if (rounds_down)
      whole = select(rounded_up(), whole - 1, whole);
    // A zero keeps the ratio's sign, and a division by 0 its infinity.
    Val is_special = equal(whole, 0) | equal(divisor, 0);
    return convert(select(is_special, graph::elementwise<graph::TruncOp>(ratio), whole), dtype);
  }
};

} // namespace

Tensor operator+(const Operand& a, const Operand& b) {
  return apply_arithmetic<graph::AddOp>("add (+)", a, b);
}
Tensor operator-(const Operand& a, const Operand& b) {
  return apply_arithmetic<graph::SubOp>("subtract (-)", a, b);
}
Tensor operator*(const Operand& a, const Operand& b) {
  return apply_arithmetic<graph::MulOp>("multiply (*)", a, b);
}
Tensor operator/(const Operand& a, const Operand& b) {
  return apply_arithmetic<graph::DivOp, Needs::floats>("divide (/)", a, b);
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

Tensor floor_divide(const Operand& a, const Operand& b) {
  Call call("floor_divide", a);
  return call.result(Division(call, a, b).quotient(/*rounds_down=*/true));
}

Tensor trunc_divide(const Operand& a, const Operand& b) {
  Call call("trunc_divide", a);
  return call.result(Division(call, a, b).quotient(/*rounds_down=*/false));
}

Tensor remainder(const Operand& a, const Operand& b) {
  Call call("remainder (%)", a);
  Division division(call, a, b);
  Val rest = division.rest, moves = division.rounded_up();
  if (is_floating(rest.dtype())) {
    // A zero takes the divisor's sign too: adding +0 gives +0, and negating that gives -0.
    Val zero = rest.filled(0), unsigned_zero = rest + zero;
    rest = select(division.divisor < zero, -(-rest + zero), unsigned_zero);
  }
  return call.result(select(moves, rest + division.divisor, rest));
}

Tensor operator%(const Operand& a, const Operand& b) { return remainder(a, b); }
Tensor fmod(const Operand& a, const Operand& b) { return apply<graph::RemOp>("fmod", a, b); }
Tensor operator<<(const Operand& a, const Operand& b) {
  return apply<graph::ShiftLeftOp>("left_shift (<<)", a, b);
}

Tensor operator~(const Operand& x) {
  Call call("invert (~)", x);
  Val value = value_of(call, x);
  if (is_floating(value.dtype()))
    call.fail("is not defined for {}", value.type());
  return call.result(value ^ broadcast(call.b.integer(value.dtype(), -1), value.shape(), {}));
}

Tensor logical_and(const Operand& a, const Operand& b) {
  return apply_logic<graph::AndOp>("logical_and", a, b);
}
Tensor logical_or(const Operand& a, const Operand& b) {
  return apply_logic<graph::OrOp>("logical_or", a, b);
}
Tensor logical_xor(const Operand& a, const Operand& b) {
  return apply_logic<graph::XorOp>("logical_xor", a, b);
}
Tensor logical_not(const Operand& x) { return apply_logic<graph::XorOp>("logical_not", x, true); }

Tensor isnan(const Operand& x) { return apply_comparison("isnan", Comparison::ne, x, x); }

Tensor isinf(const Operand& x) {
  CallSite site("isinf", x.location());
  return abs(x * 1.0) == HUGE_VAL;
}

Tensor isfinite(const Operand& x) {
  CallSite site("isfinite", x.location());
  return abs(x * 1.0) < HUGE_VAL;
}

Tensor floor(const Operand& x) { return apply_rounding<graph::FloorOp>("floor", x); }
Tensor ceil(const Operand& x) { return apply_rounding<graph::CeilOp>("ceil", x); }
Tensor trunc(const Operand& x) { return apply_rounding<graph::TruncOp>("trunc", x); }
Tensor round(const Operand& x) { return apply_rounding<graph::RoundOp>("round", x); }

Tensor sign(const Operand& x) {
  CallSite site("sign", x.location());
  DType dtype = x.tensor().dtype();
  Tensor positive = cast(x > 0, dtype);
  return where(isnan(x), stop_gradient(x), positive - cast(x < 0, dtype));
}

Tensor clip(const Operand& x, const Operand& low, const Operand& high) {
  Call call("clip", x);
  auto [value, least, most] = promote(call, Needs::any, x, low, high);
  // A NaN in `x` fails both tests and stays; one in a bound is chosen.
  Val below = value < least;
  value = select(below | compare(Comparison::ne, least, least), least, value);
  Val above = most < value;
  return call.result(select(above | compare(Comparison::ne, most, most), most, value));
}

Tensor flush_tiny(const Operand& x) {
  CallSite site("flush_tiny", x.location());
  Tensor value = x.tensor();
  if (!is_floating(value.dtype()))
    return value;
  double smallest =
      llvm::APFloat::getSmallestNormalized(graph::float_semantics(value.dtype())).convertToDouble();
  return where(abs(value) <= smallest, 0, value);
}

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

Tensor bitcast(const Operand& x, DType dtype) {
  Call call("bitcast", x);
  Val value = value_of(call, x);
  call.b.check_type(call.b.type(dtype));
  return call.result(value.dtype() == dtype
                         ? value
                         : call.b.create<graph::BitcastOp>(value.type().with(dtype), value));
}

Tensor cast(const Operand& x, DType dtype) {
  Call call("cast", x);
  return call.result(value_as(call, x, dtype));
}

} // namespace ingot
