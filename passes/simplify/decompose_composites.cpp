#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

namespace ingot::passes {
namespace {

using namespace graph;

Val decompose(Composite op, Builder& b) { return op.decompose(b); }

Val drop_stop_gradient(StopGradientOp op, Builder& b) { return b(op.getInput()); }

} // namespace

void decompose_composites(EntryOp entry) {
  mlir::RewritePatternSet patterns(entry.getContext());
  add_rules(patterns, decompose, drop_stop_gradient);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
