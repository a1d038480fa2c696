#include "dialects/graph/storage.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {

using namespace graph;

void narrow_variables(ModelOp model) {
  llvm::StringMap<TensorType> narrowed;
  for (VariableOp variable : model.getOps<VariableOp>()) {
    if (!variable.getStorage() || block_format(variable.getStorageAttr()))
      continue;
    variable.setType(narrowed[variable.getName()] = stored_type(variable));
    variable.removeStorageAttr();
    // It would give the wide type, and first values come from the graph as it was built.
    variable.getInitializer().dropAllReferences();
    variable.getInitializer().getBlocks().clear();
  }
  model.walk([&](ReadOp read) {
    TensorType type = narrowed.lookup(read.getName());
    if (!type || type == read.getType())
      return;
    OpBuilder ops(read);
    graph::Builder b(ops, read.getLoc());
    Value narrow = ReadOp::create(ops, read.getLoc(), type, read.getName());
    read.replaceAllUsesWith(convert(b(narrow), read.getType().getDtype()).value());
    read.erase();
  });
}

} // namespace ingot::passes
