#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

#include <llvm/ADT/APSInt.h>

#include <cmath>

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace graph;
using llvm::APSInt;

/// Folding makes a new literal, and the old ones live as long as the MLIR context.
constexpr int64_t max_folded_elements = 1 << 12;

constexpr auto nearest = APFloat::rmNearestTiesToEven;

/// Elements travel as their bits.
using Bits = std::optional<APInt>;

template <typename T>
bool holds(Comparison kind, const T& a, const T& b) {
  switch (kind) {
  case Comparison::eq:
    return a == b;
  case Comparison::ne:
    return a != b;
  case Comparison::lt:
    return a < b;
  case Comparison::le:
    return a <= b;
  case Comparison::gt:
    return a > b;
  case Comparison::ge:
    return a >= b;
  }
  llvm_unreachable("unknown comparison");
}

APInt cast_float(APFloat x, DType to) {
  bool inexact = false;
  if (to == boolean)
    return {1, !x.isZero()};
  if (is_float(to)) {
    x.convert(float_semantics(to), nearest, &inexact);
    return x.bitcastToAPInt();
  }
  APSInt result(bit_width(to), is_unsigned(to));
  x.convertToInteger(result, APFloat::rmTowardZero, &inexact);
  return result;
}

APInt cast_integer(const APSInt& x, DType to) {
  if (to == boolean)
    return {1, !x.isZero()};
  if (!is_float(to))
    return x.extOrTrunc(bit_width(to));
  APFloat result(float_semantics(is_half(to) ? f64 : to));
  result.convertFromAPInt(x, x.isSigned(), nearest);
  return cast_float(result, to);
}

Bits fold_floats(Operation* op, const APFloat& a, const APFloat& b) {
  auto bits = [](const APFloat& x) { return x.bitcastToAPInt(); };
  auto rounded = [&](llvm::RoundingMode mode) {
    APFloat whole = a;
    whole.roundToIntegral(mode);
    return bits(whole);
  };
  return TypeSwitch<Operation*, Bits>(op)
      .Case([&](FloorOp) { return rounded(APFloat::rmTowardNegative); })
      .Case([&](CeilOp) { return rounded(APFloat::rmTowardPositive); })
      .Case([&](TruncOp) { return rounded(APFloat::rmTowardZero); })
      .Case([&](RoundOp) { return rounded(nearest); })
      .Case([&](AddOp) { return bits(a + b); })
      .Case([&](SubOp) { return bits(a - b); })
      .Case([&](MulOp) { return bits(a * b); })
      .Case([&](DivOp) { return bits(a / b); })
      .Case([&](MaxOp) { return bits(llvm::maximum(a, b)); })
      .Case([&](MinOp) { return bits(llvm::minimum(a, b)); })
      .Case([&](NegOp) { return bits(-a); })
      .Case([&](AbsOp) { return bits(llvm::abs(a)); })
      // Rounding a square root twice, through f64, gives the correctly rounded f32.
      .Case([&](SqrtOp root) {
        return cast_float(APFloat(std::sqrt(a.convertToDouble())), root.getType().getDtype());
      })
      .Case([&](CompareOp compare) { return APInt(1, holds(compare.getKind(), a, b)); })
      .Case([&](CastOp cast) { return cast_float(a, cast.getType().getDtype()); })
      .Default(std::nullopt);
}

Bits fold_integers(Operation* op, const APSInt& a, const APSInt& b) {
  return TypeSwitch<Operation*, Bits>(op)
      .Case([&](AddOp) { return a + b; })
      .Case([&](SubOp) { return a - b; })
      .Case([&](MulOp) { return a * b; })
      .Case([&](MaxOp) { return std::max(a, b); })
      .Case([&](MinOp) { return std::min(a, b); })
      .Case([&](NegOp) { return -a; })
      .Case([&](AbsOp) { return a.isNegative() ? -a : a; })
      .Case([&](QuotientOp) { return b.isZero() ? b : a / b; })
      .Case([&](RemOp) { return b.isZero() ? b : a % b; })
      .Case([&](ShiftLeftOp) { return a << b.getLimitedValue(a.getBitWidth()); })
      .Case([&](AndOp) { return a & b; })
      .Case([&](OrOp) { return a | b; })
      .Case([&](XorOp) { return a ^ b; })
      .Case([&](ShiftRightOp) { return a >> b.getLimitedValue(a.getBitWidth()); })
      .Case([&](CompareOp compare) { return APInt(1, holds(compare.getKind(), a, b)); })
      .Case([&](CastOp cast) { return cast_integer(a, cast.getType().getDtype()); })
      .Default(std::nullopt);
}

/// A unary op gets its operand twice.
Bits fold_element(Operation* op, ArrayRef<APInt> operands) {
  if (isa<BitcastOp>(op))
    return operands[0];
  if (isa<SelectOp>(op))
    return operands[operands[0].isZero() ? 2 : 1];
  DType dtype = type_of(op->getOperand(0)).getDtype();
  if (is_float(dtype))
    return fold_floats(op, {float_semantics(dtype), operands.front()},
                       {float_semantics(dtype), operands.back()});
  return fold_integers(op, APSInt(operands.front(), !is_signed(dtype)),
                       APSInt(operands.back(), !is_signed(dtype)));
}

/// The literal that gives each element of `value`: its own, or the scalar that it repeats.
DenseElementsAttr literal_of(Value value) {
  if (auto source = value.getDefiningOp<BroadcastOp>(); source && source.getAxes().empty())
    value = source.getInput();
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant ? constant.elements() : DenseElementsAttr();
}

APInt element_bits(DenseElementsAttr literal, int64_t position) {
  if (literal.isSplat())
    position = 0;
  if (isa<FloatType>(literal.getElementType()))
    return (*(literal.value_begin<APFloat>() + position)).bitcastToAPInt();
  return *(literal.value_begin<APInt>() + position);
}

Val fold_elementwise(ShapeRule op, Builder& b) {
  if (!op->hasTrait<Elementwise>())
    return {};
  auto literals = llvm::map_to_vector(op->getOperands(), literal_of);
  if (llvm::is_contained(literals, DenseElementsAttr()))
    return {};
  TensorType type = type_of(op->getResult(0));
  bool uniform = llvm::all_of(literals, [](auto l) { return l.isSplat() && !l.empty(); });
  TensorType folded = uniform ? b.type(type.getDtype()) : type;
  if (folded.elements().constant() > max_folded_elements)
    return {};

  std::vector<char> bytes;
  for (int64_t position = 0; position < folded.elements().constant(); ++position) {
    Bits result = fold_element(
        op, llvm::map_to_vector(literals, [&](auto l) { return element_bits(l, position); }));
    if (!result)
      return {};
    for (int64_t byte = 0; byte < byte_width(type.getDtype()); ++byte)
      bytes.push_back(static_cast<char>(result->getZExtValue() >> (8 * byte)));
  }
  return broadcast(b.constant(folded, make_literal(folded, bytes)), type.getShape(), {});
}

Val fold_reshape(ReshapeOp op, Builder& b) {
  auto constant = op.getInput().getDefiningOp<ConstantOp>();
  TensorType type = op.getType();
  if (!constant || !type.is_static() || type.elements().constant() > max_folded_elements)
    return {};
  return b.constant(type, make_literal(type, literal_bytes(constant.elements())));
}

} // namespace

void add_folding_rules(RewritePatternSet& patterns) {
  add_rules(patterns, fold_elementwise, fold_reshape);
}

void fold_constants(EntryOp entry) {
  RewritePatternSet patterns(entry.getContext());
  add_folding_rules(patterns);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
