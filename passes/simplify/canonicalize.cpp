#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace graph;

/// Whether every element is exactly `number`, down to the sign of a floating-point zero.
bool is_everywhere(Value value, double number) {
  Attribute splat = splat_value(value);
  if (auto real = dyn_cast_or_null<FloatAttr>(splat))
    return real.getValue().isExactlyValue(number);
  auto integer = dyn_cast_or_null<IntegerAttr>(splat);
  return integer && integer.getValue() == static_cast<uint64_t>(number);
}

Val other_operand(Operation* op, Builder& b, double identity) {
  for (unsigned side : {0U, 1U})
    if (is_everywhere(op->getOperand(side), identity))
      return b(op->getOperand(1 - side));
  return {};
}

// x + 0 is not x when x is -0, but x + -0 always is.
Val add_zero(AddOp op, Builder& b) { return other_operand(op, b, -0.0); }

Val multiply_by_one(MulOp op, Builder& b) { return other_operand(op, b, 1); }

Val subtract_zero(SubOp op, Builder& b) {
  return is_everywhere(op.getRhs(), 0) ? b(op.getLhs()) : Val();
}

Val divide_by_one(DivOp op, Builder& b) {
  return is_everywhere(op.getRhs(), 1) ? b(op.getLhs()) : Val();
}

Val negate_twice(NegOp op, Builder& b) {
  auto inner = op.getInput().getDefiningOp<NegOp>();
  return inner ? b(inner.getInput()) : Val();
}

// A power of 0.5 stays: sqrt differs from it at -0 and at minus infinity.
Val small_power(PowOp op, Builder& b) {
  Val x = b(op.getLhs());
  auto is = [&](double exponent) { return is_everywhere(op.getRhs(), exponent); };
  if (is(0))
    return x.filled(1);
  if (is(1))
    return x;
  if (is_float(x.dtype()) && is(-1))
    return x.filled(1) / x;
  if (!is(2) && !is(3) && !is(4))
    return {};
  Val square = x * x;
  return is(2) ? square : square * (is(3) ? x : square);
}

Val select_known(SelectOp op, Builder& b) {
  auto condition = dyn_cast_or_null<IntegerAttr>(splat_value(op.getCondition()));
  if (!condition)
    return {};
  return b(condition.getValue().isZero() ? op.getOnFalse() : op.getOnTrue());
}

/// f(broadcast(x), broadcast(y)) is broadcast(f(x, y)), which computes each value once.
Val compute_before_broadcast(ShapeRule op, Builder& b) {
  if (!op->hasTrait<Elementwise>())
    return {};
  TensorType type = type_of(op->getResult(0));
  SmallVector<BroadcastOp> sources;
  Axes used;
  for (Value operand : op->getOperands()) {
    sources.push_back(operand.getDefiningOp<BroadcastOp>());
    if (!sources.back())
      return {};
    llvm::append_range(used, sources.back().getAxes());
  }
  used = other_axes(other_axes(used, type.rank()), type.rank());
  if (std::ssize(used) == type.rank())
    return {};

  SmallVector<Value> operands;
  for (BroadcastOp source : sources) {
    auto axes = llvm::map_to_vector(source.getAxes(), [&](int64_t axis) -> int64_t {
      return llvm::find(used, axis) - used.begin();
    });
    operands.push_back(broadcast(b(source.getInput()), pick(type.getShape(), used), axes));
  }
  return broadcast(b.clone(op, operands), type.getShape(), used);
}

/// The scalar that `value` repeats, if that is all it is.
Value repeated_scalar(Value value) {
  auto source = value.getDefiningOp<BroadcastOp>();
  return source && source.getAxes().empty() ? source.getInput() : Value();
}

Val join_broadcasts(BroadcastOp op, Builder& b) {
  auto inner = op.getInput().getDefiningOp<BroadcastOp>();
  if (!inner)
    return {};
  return broadcast(b(inner.getInput()), op.getType().getShape(),
                   pick(op.getAxes(), inner.getAxes()));
}

Val join_reshapes(ReshapeOp op, Builder& b) {
  if (op.getType() == op.getInput().getType())
    return b(op.getInput());
  if (Value scalar = repeated_scalar(op.getInput()))
    return broadcast(b(scalar), op.getType().getShape(), {});
  auto inner = op.getInput().getDefiningOp<ReshapeOp>();
  return inner ? reshape(b(inner.getInput()), op.getType().getShape()) : Val();
}

Val join_transposes(TransposeOp op, Builder& b) {
  if (Value scalar = repeated_scalar(op.getInput()))
    return broadcast(b(scalar), op.getType().getShape(), {});
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  return inner ? transpose(b(inner.getInput()), pick(inner.getAxes(), op.getAxes())) : Val();
}

Val idle_flip(SliceOp op, Builder& b) {
  auto is_flip = [](SliceOp slice) {
    const Size& extent = slice.getInput().getType().getShape()[slice.getAxis()];
    return slice.getStep() == -1 && !slice.getOffset() && slice.getStart() == extent - 1 &&
           slice.getType() == slice.getInput().getType();
  };
  if (!is_flip(op))
    return {};
  if (repeated_scalar(op.getInput()))
    return b(op.getInput());
  auto inner = op.getInput().getDefiningOp<SliceOp>();
  return inner && inner.getAxis() == op.getAxis() && is_flip(inner) ? b(inner.getInput()) : Val();
}

Val transpose_result_by_labels(TransposeOp op, Builder& b) {
  auto product = op.getInput().getDefiningOp<ContractOp>();
  if (!product || !product->hasOneUse())
    return {};
  b.set_location(product.getLoc());
  return contract(b(product.getLhs()), product.getLhsLabels(), b(product.getRhs()),
                  product.getRhsLabels(), pick(product.getResultLabels(), op.getAxes()));
}

Val transpose_operands_by_labels(ContractOp op, Builder& b) {
  auto untransposed = [&](Value value, ArrayRef<int64_t> labels) {
    Axes source_labels(labels);
    if (auto source = value.getDefiningOp<TransposeOp>()) {
      for (auto [axis, label] : llvm::zip(source.getAxes(), labels))
        source_labels[axis] = label;
      value = source.getInput();
    }
    return std::pair(b(value), source_labels);
  };
  auto [lhs, lhs_labels] = untransposed(op.getLhs(), op.getLhsLabels());
  auto [rhs, rhs_labels] = untransposed(op.getRhs(), op.getRhsLabels());
  if (lhs.value() == op.getLhs() && rhs.value() == op.getRhs())
    return {};
  return contract(lhs, lhs_labels, rhs, rhs_labels, op.getResultLabels());
}

} // namespace

void canonicalize(EntryOp entry) {
  RewritePatternSet patterns(entry.getContext());
  add_folding_rules(patterns);
  add_rules(patterns, add_zero, multiply_by_one, subtract_zero, divide_by_one, negate_twice,
            small_power, select_known, compute_before_broadcast, join_broadcasts, join_reshapes,
            join_transposes, idle_flip, transpose_result_by_labels, transpose_operands_by_labels);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
