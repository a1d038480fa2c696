// What each elementwise op means for one element.
#include "compiler/interpreter/maths.h"
#include "compiler/interpreter/values.h"

#include <cmath>

namespace ingot::interpreter {
namespace {

using namespace graph;
using Function = ElementFunction;

std::partial_ordering order(DType dtype, Element a, Element b) {
  if (is_float(dtype))
    return a.real() <=> b.real();
  return dtype == u64 ? a.bits() <=> b.bits() : a.integer() <=> b.integer();
}

bool holds(Comparison kind, std::partial_ordering order) {
  switch (kind) {
  case Comparison::eq:
    return order == 0;
  case Comparison::ne:
    return order != 0;
  case Comparison::lt:
    return order < 0;
  case Comparison::le:
    return order <= 0;
  case Comparison::gt:
    return order > 0;
  case Comparison::ge:
    return order >= 0;
  }
  llvm_unreachable("unknown comparison");
}

Element extremum(bool largest, DType dtype, Element a, Element b) {
  std::partial_ordering found = order(dtype, a, b);
  if (found == std::partial_ordering::unordered)
    return std::isnan(a.real()) ? a : b;
  bool a_is_less = found == 0 && is_float(dtype) ? std::signbit(a.real()) : found < 0;
  return a_is_less == largest ? b : a;
}

Element least(DType dtype) {
  if (is_float(dtype))
    return Element::real(-HUGE_VAL, dtype);
  return Element::integer(is_signed(dtype) ? uint64_t{1} << (bit_width(dtype) - 1) : 0, dtype);
}

Element greatest(DType dtype) {
  return is_float(dtype) ? Element::real(HUGE_VAL, dtype)
                         : Element::integer(~least(dtype).bits(), dtype);
}

Element convert(Element x, DType from, DType to) {
  if (to == boolean)
    return Element::integer(is_float(from) ? x.real() != 0 : x.bits() != 0, boolean);
  if (!is_float(from)) {
    if (!is_float(to))
      return Element::integer(x.bits(), to);
    // Going through a double would round twice on the way to f32.
    auto round = [&](auto value) {
      return to == f32 ? static_cast<float>(value) : static_cast<double>(value);
    };
    return Element::real(from == u64 ? round(x.bits()) : round(x.integer()), to);
  }
  if (is_float(to))
    return Element::real(x.real(), to);

  double whole = std::trunc(x.real());
  if (std::isnan(whole))
    return {};
  if (whole >= std::ldexp(1, static_cast<int>(bit_width(to)) - is_signed(to)))
    return greatest(to);
  if (whole <= static_cast<double>(least(to).integer()))
    return least(to);
  return Element::integer(whole < 0 ? static_cast<int64_t>(whole) : static_cast<uint64_t>(whole),
                          to);
}

Element shift_right(DType dtype, Element x, Element amount) {
  bool all_out = amount.bits() >= bit_width(dtype);
  if (is_signed(dtype))
    return Element::integer(x.integer() >> (all_out ? 63 : amount.bits()), dtype);
  return Element::integer(all_out ? 0 : x.bits() >> amount.bits(), dtype);
}

Element shift_left(DType dtype, Element x, Element amount) {
  return Element::integer(amount.bits() >= bit_width(dtype) ? 0 : x.bits() << amount.bits(), dtype);
}

Element quotient(DType dtype, Element a, Element b) {
  if (b.bits() == 0)
    return {};
  if (!is_signed(dtype))
    return Element::integer(a.bits() / b.bits(), dtype);
  return Element::integer(b.integer() == -1 ? -a.bits() : a.integer() / b.integer(), dtype);
}

Element remainder(DType dtype, Element a, Element b) {
  if (is_float(dtype))
    return Element::real(std::fmod(a.real(), b.real()), dtype);
  return Element::integer(b.bits() == 0 ? 0 : a.bits() - quotient(dtype, a, b).bits() * b.bits(),
                          dtype);
}

Element power(DType dtype, Element a, Element b) {
  if (is_float(dtype))
    return Element::real(std::pow(a.real(), b.real()), dtype);
  if (is_signed(dtype) && b.integer() < 0 && a.integer() != 1 && a.integer() != -1)
    return {};
  uint64_t product = 1;
  for (int bit = 63; bit >= 0; --bit)
    product *= product * (b.bits() >> bit & 1 ? a.bits() : 1);
  return Element::integer(product, dtype);
}

Element magnitude(DType dtype, Element x) {
  if (is_float(dtype))
    return Element::real(std::abs(x.real()), dtype);
  return is_signed(dtype) && x.integer() < 0 ? Element::integer(-x.bits(), dtype) : x;
}

} // namespace

ElementFunction element_function(mlir::Operation* op) {
  DType dtype = type_of(op->getOperands().back()).getDtype();
  auto reals = [&](const auto& f) -> Function {
    return
        [=](Element a, Element b, Element) { return Element::real(f(a.real(), b.real()), dtype); };
  };
  auto bits = [&](auto f) -> Function {
    return [=](Element a, Element b, Element) {
      return Element::integer(f(a.bits(), b.bits()), dtype);
    };
  };
  auto numbers = [&](auto f) { return is_float(dtype) ? reals(f) : bits(f); };
  auto typed = [&](auto f) -> Function {
    return [=](Element a, Element b, Element) { return f(dtype, a, b); };
  };

  return llvm::TypeSwitch<mlir::Operation*, Function>(op)
      .Case([&](AddOp) { return numbers(std::plus()); })
      .Case([&](SubOp) { return numbers(std::minus()); })
      .Case([&](MulOp) { return numbers(std::multiplies()); })
      .Case([&](DivOp) { return reals(std::divides()); })
      .Case([&](PowOp) { return typed(power); })
      .Case([&](MaxOp) { return typed(std::bind_front(extremum, true)); })
      .Case([&](MinOp) { return typed(std::bind_front(extremum, false)); })
      .Case([&](NegOp) { return numbers([](auto a, auto) { return -a; }); })
      .Case(
          [&](AbsOp) { return typed([](DType t, Element a, Element) { return magnitude(t, a); }); })
      .Case([&](SqrtOp) { return reals([](double a, double) { return std::sqrt(a); }); })
      .Case([&](ExpOp) { return reals([](double a, double) { return std::exp(a); }); })
      .Case([&](LogOp) { return reals([](double a, double) { return std::log(a); }); })
      .Case([&](TanhOp) { return reals([](double a, double) { return std::tanh(a); }); })
      .Case([&](FloorOp) { return reals([](double a, double) { return std::floor(a); }); })
      .Case([&](CeilOp) { return reals([](double a, double) { return std::ceil(a); }); })
      .Case([&](TruncOp) { return reals([](double a, double) { return std::trunc(a); }); })
      .Case([&](RoundOp) { return reals([](double a, double) { return std::nearbyint(a); }); })
      .Case([&](QuotientOp) { return typed(quotient); })
      .Case([&](RemOp) { return typed(remainder); })
      .Case([&](ShiftLeftOp) { return typed(shift_left); })
      .Case([&](BitcastOp cast) {
        return typed([to = cast.getType().getDtype()](DType from, Element a, Element) {
          return Element::decode(a.encode(from), to);
        });
      })
      .Case([&](AndOp) { return bits(std::bit_and()); })
      .Case([&](OrOp) { return bits(std::bit_or()); })
      .Case([&](XorOp) { return bits(std::bit_xor()); })
      .Case([&](ShiftRightOp) { return typed(shift_right); })
      .Case([&](StopGradientOp) { return typed([](DType, Element a, Element) { return a; }); })
      .Case([&](CompareOp compare) {
        return typed([kind = compare.getKind()](DType t, Element a, Element b) {
          return Element::integer(holds(kind, order(t, a, b)), boolean);
        });
      })
      .Case([&](SelectOp) -> Function {
        return [](Element condition, Element a, Element b) { return condition.bits() ? a : b; };
      })
      .Case([&](CastOp cast) {
        return typed([to = cast.getType().getDtype()](DType from, Element a, Element) {
          return convert(a, from, to);
        });
      })
      .Default([&](mlir::Operation*) { return reals(real_function(op)); });
}

std::weak_ordering sort_order(DType dtype, Element a, Element b) {
  std::partial_ordering found = order(dtype, a, b);
  if (found == std::partial_ordering::unordered)
    return std::isnan(a.real()) <=> std::isnan(b.real());
  return (found > 0) <=> (found < 0);
}

Element reduce_step(Reduction kind, DType dtype, Element a, Element b) {
  if (kind == Reduction::max || kind == Reduction::min)
    return extremum(kind == Reduction::max, dtype, a, b);
  if (is_float(dtype))
    return Element::real(kind == Reduction::sum ? a.real() + b.real() : a.real() * b.real(), f64);
  return Element::integer(kind == Reduction::sum ? a.bits() + b.bits() : a.bits() * b.bits(),
                          dtype);
}

Element reduce_start(Reduction kind, DType dtype) {
  if (kind == Reduction::max || kind == Reduction::min)
    return kind == Reduction::max ? least(dtype) : greatest(dtype);
  return convert(Element::integer(kind == Reduction::prod, boolean), boolean, dtype);
}

} // namespace ingot::interpreter
