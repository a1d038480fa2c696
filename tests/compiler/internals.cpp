#include "tests/compiler/internals.h"

#include "dialects/kernel/kernel.h"
#include "frontend/dsl/body.h"

#include <mlir/Parser/Parser.h>

namespace ingot::testing {

std::int64_t evaluate_dim(const Dim& dim, const std::map<std::string, std::int64_t>& sizes) {
  auto value_of = [&](const Atom& atom) { return Size(sizes.at(atom.name)); };
  return detail::Access::size(dim).substitute(value_of).constant();
}

template <typename... Interfaces>
static std::set<std::string> ops_with_any_of() {
  Module module("empty");
  std::set<std::string> names;
  for (mlir::RegisteredOperationName op :
       detail::Access::state(module)->context.getRegisteredOperationsByDialect("graph"))
    if ((op.hasInterface<Interfaces>() || ...))
      names.insert(op.getStringRef().str());
  return names;
}

std::set<std::string> graph_ops() { return ops_with_any_of<graph::ShapeRule, graph::Nested>(); }

std::set<std::string> differentiable_graph_ops() {
  std::set<std::string> names = ops_with_any_of<graph::Differentiable, graph::Nested>();
  names.erase("graph.while"); // its rule refuses
  return names;
}

std::set<std::string> ops_used(const Module& module) {
  std::set<std::string> names;
  for (graph::EntryOp entry : detail::Access::state(module)->model.getOps<graph::EntryOp>())
    entry.walk([&](mlir::Operation* op) { names.insert(op->getName().getStringRef().str()); });
  return names;
}

std::string printed_again(const std::string& text) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<kernel::KernelDialect>();
  mlir::OwningOpRef top = mlir::parseSourceString<mlir::ModuleOp>(text, &context);
  if (!top)
    throw Error("the text does not parse");
  std::string again;
  llvm::raw_string_ostream out(again);
  top->getBody()->front().print(out, mlir::OpPrintingFlags().useLocalScope());
  return again + "\n";
}

} // namespace ingot::testing
