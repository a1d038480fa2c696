#include "compiler/driver.h"
#include "frontend/dsl/body.h"

namespace ingot::compiler {

void keep_entries(Module& module, const std::vector<std::string>& names) {
  detail::ModuleState& state = *detail::Access::state(module);
  auto entries = llvm::to_vector(state.model.getOps<graph::EntryOp>());
  auto all = llvm::map_to_vector(entries, [](graph::EntryOp entry) { return entry.getName(); });
  for (const std::string& name : names)
    if (!llvm::is_contained(all, name))
      throw Error("there is no entry point '" + name +
                  "'; the model has: " + llvm::join(all, ", "));
  for (graph::EntryOp entry : entries)
    if (!llvm::is_contained(names, entry.getName()))
      entry.erase();

  llvm::StringSet<> read, written;
  state.model.walk([&](graph::ReadOp op) { read.insert(op.getName()); });
  state.model.walk([&](graph::WriteOp op) { written.insert(op.getName()); });
  auto is_used = [&](llvm::StringRef name) {
    return read.contains(name) || written.contains(name);
  };
  for (detail::ModuleState::Declared& variable : state.variables) {
    variable.is_assigned = written.contains(variable.name);
    if (variable.declaration && !is_used(variable.name))
      std::exchange(variable.declaration, {}).erase();
  }
  for (graph::CacheOp cache : llvm::make_early_inc_range(state.model.getOps<graph::CacheOp>()))
    if (!is_used(cache.getName()))
      cache.erase();
}

} // namespace ingot::compiler
