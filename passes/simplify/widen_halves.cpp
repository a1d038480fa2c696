#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace graph;

bool holds_halves(Value value) { return is_half(type_of(value).getDtype()); }

/// Whether the op needs its operands' values as numbers, rather than moving or converting them.
bool computes(Operation* op) {
  if (auto scatter = dyn_cast<ScatterOp>(op))
    return scatter.getKind() == Update::add;
  if (op->hasTrait<Elementwise>())
    return !isa<SelectOp, CastOp, BitcastOp, StopGradientOp>(op);
  return isa<Composite, ReduceOp, ContractOp, ConvolveOp, MaxPoolOp, CumulateOp, ArgsortOp,
             AllReduceOp, ReduceScatterOp>(op);
}

Val compute_in_f32(ShapeRule op, graph::Builder& b) {
  if (!computes(op) || llvm::none_of(op->getOperands(), holds_halves))
    return {};
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
    return holds_halves(operand) ? convert(b(operand), f32).value() : operand;
  });
  return convert(b.clone(op, operands), type_of(op->getResult(0)).getDtype());
}

} // namespace

void widen_halves(EntryOp entry) {
  RewritePatternSet patterns(entry.getContext());
  add_rules(patterns, compute_in_f32);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
