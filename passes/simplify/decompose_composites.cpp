#include "dialects/graph/regions.h"
#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

namespace ingot::passes {
namespace {

using namespace graph;

Val decompose(Composite op, Builder& b) { return op.decompose(b); }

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

} // namespace

void decompose_composites(EntryOp entry) {
  dissolve_regions(entry);
  mlir::RewritePatternSet patterns(entry.getContext());
  add_rules(patterns, decompose, drop_stop_gradient);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
