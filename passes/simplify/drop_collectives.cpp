#include "passes/passes.h"
#include "passes/simplify/rewrite.h"

namespace ingot::passes {
namespace {

using namespace graph;

Val keep(AllReduceOp op, Builder& b) { return b(op.getInput()); }

Val take_row(ReduceScatterOp op, Builder& b) {
  Val rows = b(op.getInput());
  return reshape(slice(rows, 0, {.start = 0, .count = 1}), op.getType().getShape());
}

Val add_axis(AllGatherOp op, Builder& b) {
  return broadcast(b(op.getInput()), op.getType().getShape(), other_axes(0, op.getType().rank()));
}

} // namespace

void drop_collectives(EntryOp entry) {
  mlir::RewritePatternSet patterns(entry.getContext());
  add_rules(patterns, keep, take_row, add_axis);
  apply_rules(entry, std::move(patterns));
}

} // namespace ingot::passes
