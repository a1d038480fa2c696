#include "passes/cpu/emit/elementwise.h"

#include "passes/cpu/emit/half.h"
#include "passes/cpu/emit/maths.h"

#include <cmath>

using namespace mlir;

namespace ingot::cpu {
namespace {

using graph::bit_width;
using graph::Comparison;
using graph::is_float;
using graph::is_signed;
using graph::Reduction;

template <typename FloatOp, typename SignedOp, typename UnsignedOp>
V by_type(DType dtype, V a, V b) {
  if (is_float(dtype))
    return binary<FloatOp>(a, b);
  return is_signed(dtype) ? binary<SignedOp>(a, b) : binary<UnsignedOp>(a, b);
}

/// The least or the greatest value of a type.
V extreme(Code& code, DType dtype, bool greatest) {
  Type type = code.value_type(dtype);
  if (is_float(dtype))
    return code.real(type, greatest ? HUGE_VAL : -HUGE_VAL);
  if (!is_signed(dtype))
    return code.integer(type, greatest ? -1 : 0);
  return code.integer(type,
                      greatest ? llvm::maxIntN(bit_width(dtype)) : llvm::minIntN(bit_width(dtype)));
}

V emit_shift_right(DType dtype, V x, V amount) {
  V last = x.like(bit_width(dtype) - 1);
  V limited = binary<arith::MinUIOp>(amount, last);
  if (is_signed(dtype))
    return x >> limited;
  V shifted = shift_right_unsigned(x, limited);
  return select(limited == amount, shifted, x.like(0));
}

V emit_shift_left(DType dtype, V x, V amount) {
  V limited = binary<arith::MinUIOp>(amount, x.like(bit_width(dtype) - 1));
  V shifted = x << limited;
  return select(limited == amount, shifted, x.like(0));
}

/// The two divisors that would trap never reach the instruction.
V emit_quotient(DType dtype, V a, V b) {
  V by_zero = b == 0;
  if (!is_signed(dtype))
    return select(by_zero, a.like(0), binary<arith::DivUIOp>(a, select(by_zero, b.like(1), b)));
  V by_minus_one = b == -1;
  V quotient = a / select(by_zero | by_minus_one, b.like(1), b);
  quotient = select(by_minus_one, -a, quotient);
  return select(by_zero, a.like(0), quotient);
}

V emit_remainder(DType dtype, V a, V b) {
  if (is_float(dtype))
    return binary<arith::RemFOp>(a, b);
  V rest = a - emit_quotient(dtype, a, b) * b;
  return select(b == 0, a.like(0), rest);
}

V float_to_integer(V x, DType to) {
  Code& code = x.code();
  Type type = code.value_type(to);
  double limit = std::ldexp(1.0, static_cast<int>(bit_width(to)) - is_signed(to));
  double lowest = is_signed(to) ? -limit : 0;
  // A conversion out of range is undefined, so only values inside reach it. A NaN is not inside.
  V above_lowest = x > lowest;
  V inside = select(above_lowest & (x < limit), x, x.like(0));
  V result = is_signed(to) ? convert<arith::FPToSIOp>(inside, type)
                           : convert<arith::FPToUIOp>(inside, type);
  V too_low = x <= lowest, too_high = x >= limit;
  result = select(too_low, extreme(code, to, false), result);
  return select(too_high, extreme(code, to, true), result);
}

V emit_cast(V x, DType from, DType to) {
  if (from == to)
    return x;
  if (graph::is_half(from))
    return emit_cast(widen_half(x, from), f32, to);
  if (graph::is_half(to))
    return narrow_to_half(from == f32 ? x : emit_cast(x, from, f64), to);
  Type type = x.code().value_type(to);
  if (to == boolean)
    return x != 0;
  if (x.element() == type)
    return x;
  bool widens = bit_width(to) > bit_width(from);
  if (is_float(from) && is_float(to))
    return widens ? convert<arith::ExtFOp>(x, type) : convert<arith::TruncFOp>(x, type);
  if (is_float(from))
    return float_to_integer(x, to);
  if (is_float(to))
    return is_signed(from) ? convert<arith::SIToFPOp>(x, type) : convert<arith::UIToFPOp>(x, type);
  if (!widens)
    return convert<arith::TruncIOp>(x, type);
  return is_signed(from) ? convert<arith::ExtSIOp>(x, type) : convert<arith::ExtUIOp>(x, type);
}

} // namespace

V emit_compare(Comparison kind, DType dtype, V a, V b) {
  if (kind == Comparison::eq || kind == Comparison::ne)
    return kind == Comparison::eq ? a == b : a != b;
  if (kind == Comparison::gt || kind == Comparison::ge)
    std::swap(a, b);
  bool strict = kind == Comparison::lt || kind == Comparison::gt;
  if (is_float(dtype) || is_signed(dtype))
    return strict ? a < b : a <= b;
  return binary<arith::CmpIOp>(a, b,
                               strict ? arith::CmpIPredicate::ult : arith::CmpIPredicate::ule);
}

V emit_constant(Code& code, graph::ConstantOp op) {
  Type type = code.value_type(op.getType().getDtype());
  if (isa<FloatType>(type))
    return {code, code.emit<arith::ConstantOp>(op.elements().getSplatValue<FloatAttr>())};
  APInt bits = graph::is_half(op.getType().getDtype())
                   ? op.elements().getSplatValue<APFloat>().bitcastToAPInt()
                   : op.elements().getSplatValue<APInt>();
  return code.integer(type, bits.getSExtValue());
}

V emit_elementwise(Operation* op, const Vs& operands) {
  using namespace graph;
  DType dtype = type_of(op->getOperand(0)).getDtype();
  V a = operands.front(), b = operands.back();
  return TypeSwitch<Operation*, V>(op)
      .Case([&](AddOp) { return a + b; })
      .Case([&](SubOp) { return a - b; })
      .Case([&](MulOp) { return a * b; })
      .Case([&](DivOp) { return a / b; })
      .Case(
          [&](PowOp) { return is_float(dtype) ? pow(a, b) : integer_pow(a, b, is_signed(dtype)); })
      .Case([&](MaxOp) { return combine(Reduction::max, dtype, a, b); })
      .Case([&](MinOp) { return combine(Reduction::min, dtype, a, b); })
      .Case([&](NegOp) { return -a; })
      .Case([&](AbsOp) { return is_float(dtype)    ? abs(a)
                                : is_signed(dtype) ? max(a, -a)
                                                   : a; })
      .Case([&](SqrtOp) { return a.code().create<LLVM::SqrtOp>(a.value()); })
      .Case([&](ExpOp) { return exp(a); })
      .Case([&](LogOp) { return log(a); })
      .Case([&](TanhOp) { return tanh(a); })
      .Case([&](Expm1Op) { return expm1(a); })
      .Case([&](SinOp) { return sin(a); })
      .Case([&](CosOp) { return cos(a); })
      .Case([&](Atan2Op) { return atan2(a, b); })
      .Case([&](ErfOp) { return erf(a); })
      .Case([&](ErfcOp) { return erfc(a); })
      .Case([&](FloorOp) { return a.code().create<LLVM::FFloorOp>(a.value()); })
      .Case([&](CeilOp) { return a.code().create<LLVM::FCeilOp>(a.value()); })
      .Case([&](TruncOp) { return a.code().create<LLVM::FTruncOp>(a.value()); })
      .Case([&](RoundOp) { return a.code().create<LLVM::RoundEvenOp>(a.value()); })
      .Case([&](QuotientOp) { return emit_quotient(dtype, a, b); })
      .Case([&](RemOp) { return emit_remainder(dtype, a, b); })
      .Case([&](ShiftLeftOp) { return emit_shift_left(dtype, a, b); })
      .Case([&](BitcastOp cast) {
        return bitcast(a, a.code().value_type(cast.getType().getDtype()));
      })
      .Case([&](AndOp) { return a & b; })
      .Case([&](OrOp) { return a | b; })
      .Case([&](XorOp) { return a ^ b; })
      .Case([&](ShiftRightOp) { return emit_shift_right(dtype, a, b); })
      .Case([&](CompareOp compare) { return emit_compare(compare.getKind(), dtype, a, b); })
      .Case([&](SelectOp) { return select(operands[0], operands[1], operands[2]); })
      .Case([&](CastOp cast) { return emit_cast(a, dtype, cast.getType().getDtype()); })
      .DefaultUnreachable("an elementwise op without CPU code");
}

V combine(Reduction kind, DType dtype, V a, V b) {
  switch (kind) {
  case Reduction::sum:
    return a + b;
  case Reduction::prod:
    return a * b;
  case Reduction::max:
    return by_type<arith::MaximumFOp, arith::MaxSIOp, arith::MaxUIOp>(dtype, a, b);
  case Reduction::min:
    return by_type<arith::MinimumFOp, arith::MinSIOp, arith::MinUIOp>(dtype, a, b);
  }
  llvm_unreachable("unknown reduction");
}

V identity(Code& code, Reduction kind, DType dtype) {
  if (kind == Reduction::max || kind == Reduction::min)
    return extreme(code, dtype, kind == Reduction::min);
  return code.zeros(code.value_type(dtype), 1).like(kind == Reduction::sum ? 0 : 1);
}

} // namespace ingot::cpu
