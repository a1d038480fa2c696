#include "passes/passes.h"

namespace ingot::passes {
namespace {

bool changes_nothing(graph::WriteOp write) {
  auto read = write.getValue().getDefiningOp<graph::ReadOp>();
  return read && read.getName() == write.getName();
}

} // namespace

void remove_dead_code(graph::EntryOp entry) {
  for (mlir::Operation& op : llvm::make_early_inc_range(llvm::reverse(*entry.getBody()))) {
    auto write = llvm::dyn_cast<graph::WriteOp>(op);
    if (write ? changes_nothing(write) : mlir::isOpTriviallyDead(&op))
      op.erase();
  }
}

} // namespace ingot::passes
