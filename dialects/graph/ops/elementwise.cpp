// Shape rules and derivatives of the elementwise ops. At kinks and zeros they follow PyTorch.
#include "dialects/graph/builder.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// The gradient of an operand of max or min: none if it loses, and half in a tie.
Val share_if_chosen(Val g, Val loses, Val ties) {
  return select(loses, g.filled(0), select(ties, g * 0.5, g));
}

} // namespace

Inferred infer_uniform(Operation* op, bool (*accepts)(DType)) {
  TensorType type = type_of(op->getOperand(0));
  for (Value operand : op->getOperands())
    if (type_of(operand) != type)
      return Inferred::mistake("needs operands of one type, not {} and {}", type, type_of(operand));
  if (!accepts(type.getDtype()))
    return Inferred::mistake("is not defined for {}", type);
  return type;
}

Inferred CompareOp::infer() {
  Inferred operands = infer_uniform(*this, is_any);
  return operands.type ? operands.type.with(boolean) : operands;
}

Inferred SelectOp::infer() {
  TensorType type = getOnTrue().getType();
  if (getOnFalse().getType() != type)
    return Inferred::mistake("needs choices of one type, not {} and {}", type,
                             getOnFalse().getType());
  if (getCondition().getType() != type.with(boolean))
    return Inferred::mistake("needs a condition of {}, not {}", type.with(boolean),
                             getCondition().getType());
  return type;
}

Inferred CastOp::infer() { return getInput().getType().with(getType().getDtype()); }

Inferred BitcastOp::infer() {
  TensorType from = getInput().getType();
  DType to = getType().getDtype();
  if (!is_number(to) || bit_width(to) != bit_width(from.getDtype()))
    return Inferred::mistake("cannot read {} as {}: it needs two numeric types of one width", from,
                             to);
  return from.with(to);
}

Val AddOp::pull_back(unsigned, Val g) { return g; }

Val SubOp::pull_back(unsigned operand, Val g) { return operand == 0 ? g : -g; }

Val MulOp::pull_back(unsigned operand, Val g) { return g * g(getOperand(1 - operand)); }

Val DivOp::pull_back(unsigned operand, Val g) {
  Val quotient = g / g(getRhs());
  return operand == 0 ? quotient : -(quotient * g(getResult()));
}

Val RemOp::pull_back(unsigned operand, Val g) {
  if (operand == 0)
    return g;
  return -(g * elementwise<RoundOp>((g(getLhs()) - g(getResult())) / g(getRhs())));
}

Val PowOp::pull_back(unsigned operand, Val g) {
  Val x = g(getLhs()), y = g(getRhs()), zero = g.filled(0);
  if (operand == 0)
    return select(equal(y, 0), zero, g * (y * pow(x, y - 1)));
  return select(equal(x, 0) & (y >= zero), zero, g * (g(getResult()) * log(x)));
}

Val MaxOp::pull_back(unsigned operand, Val g) {
  Val self = g(getOperand(operand)), other = g(getOperand(1 - operand));
  Val loses = self < other;
  return share_if_chosen(g, loses, equal(self, other));
}

Val MinOp::pull_back(unsigned operand, Val g) {
  Val self = g(getOperand(operand)), other = g(getOperand(1 - operand));
  Val loses = other < self;
  return share_if_chosen(g, loses, equal(self, other));
}

Val NegOp::pull_back(unsigned, Val g) { return -g; }

Val AbsOp::pull_back(unsigned, Val g) {
  Val x = g(getInput()), zero = g.filled(0);
  return g * (convert(zero < x, g.dtype()) - convert(x < zero, g.dtype()));
}

Val SqrtOp::pull_back(unsigned, Val g) { return g / (g(getResult()) * 2); }

Val ExpOp::pull_back(unsigned, Val g) { return g * g(getResult()); }

Val LogOp::pull_back(unsigned, Val g) { return g / g(getInput()); }

Val TanhOp::pull_back(unsigned, Val g) { return g * (1 - g(getResult()) * g(getResult())); }

Val SelectOp::pull_back(unsigned operand, Val g) {
  Val condition = g(getCondition()), zero = g.filled(0);
  return operand == 1 ? select(condition, g, zero) : select(condition, zero, g);
}

Val CastOp::pull_back(unsigned, Val g) { return convert(g, getInput().getType().getDtype()); }

} // namespace ingot::graph
