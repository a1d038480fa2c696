#include "dialects/graph/regions.h"
#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

namespace ingot::passes {
namespace {

using namespace graph;

/// Attention's kernel keeps whole rows of queries and results in scratch memory.
constexpr int64_t max_attention_width = 1024;

bool has_kernel(mlir::Operation* op) {
  if (!is_attention(op))
    return false;
  Bounds bounds = op->getParentOfType<ModelOp>().bounds();
  auto fits = [&](unsigned operand) {
    return operand >= op->getNumOperands() ||
           bounds.max(type_of(op->getOperand(operand)).getShape().back()) <= max_attention_width;
  };
  return fits(0) && fits(4); // the queries and the values
}

Val decompose(Composite op, Builder& b) { return op.decompose(b); }

Val decompose_without_kernel(Composite op, Builder& b) {
  return has_kernel(op) ? Val() : op.decompose(b);
}

Val drop_stop_gradient(StopGradientOp op, Builder& b) { return b(op.getInput()); }

/// These say how to differentiate, which has been done by now.
void dissolve_regions(EntryOp entry) {
  entry.walk([](Nested op) {
    if (auto custom = llvm::dyn_cast<CustomVjpOp>(*op)) {
      op->replaceAllUsesWith(custom.getValues().take_front(op->getNumResults()));
      op->erase();
    } else if (auto checkpoint = llvm::dyn_cast<CheckpointOp>(*op)) {
      mlir::Block& body = *checkpoint.getBody();
      op->replaceAllUsesWith(yielded(body));
      body.back().erase();
      op->getBlock()->getOperations().splice(op->getIterator(), body.getOperations());
      op->erase();
    }
  });
}

void decompose_with(EntryOp entry, Rule<Composite> rule) {
  dissolve_regions(entry);
  mlir::RewritePatternSet patterns(entry.getContext());
  add_rules(patterns, rule, drop_stop_gradient);
  apply_rules(entry, std::move(patterns));
}

} // namespace

void decompose_composites(EntryOp entry) { decompose_with(entry, decompose_without_kernel); }

void decompose_all(EntryOp entry) { decompose_with(entry, decompose); }

} // namespace ingot::passes
