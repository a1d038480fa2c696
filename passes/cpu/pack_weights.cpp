#include "passes/cpu/panels.h"
#include "passes/cpu/winograd.h"
#include "passes/passes.h"
#include "passes/support/access.h"

using namespace mlir;

namespace ingot::passes {

void pack_weights(graph::ModelOp model, const cpu::Machine& machine) {
  // A buffer has one layout. The first product to ask chooses it, and every other use adapts.
  cpu::FixedBuffers fixed(model);
  llvm::StringMap<cpu::Panels> variables;
  model.walk([&](kernel::DotOp dot) {
    auto nest = cast<kernel::NestOp>(dot->getParentOp());
    kernel::LoadOp load = (cpu::Winograd::of(nest) ? as_plain_load : as_matrix_load)(dot.getRhs());
    if (!load || !fixed.contains(load.getBuffer()))
      return;
    ArrayRef<Size> parallel = nest.getParallel();
    std::optional<int64_t> axis = cpu::axis_of_loop(load, parallel.size() - 1);
    if (!axis)
      return;
    cpu::RegisterTile tile =
        cpu::Winograd::of(nest)
            ? cpu::Winograd::widest_tile(machine, parallel.back().constant())
            : cpu::register_tile(machine, dot.getType().getDtype(), parallel.back());
    cpu::Panels panels{*axis, tile.columns()};
    Operation* buffer = load.getBuffer().getDefiningOp();
    if (auto variable = dyn_cast<kernel::VariableOp>(buffer))
      variables.try_emplace(variable.getName(), panels);
    else if (!cpu::Panels::of(buffer))
      panels.attach(buffer);
  });

  model.walk([&](Operation* op) {
    TypeSwitch<Operation*>(op).Case<graph::VariableOp, kernel::VariableOp>([&](auto variable) {
      if (auto found = variables.find(variable.getName()); found != variables.end())
        found->second.attach(op);
    });
  });
}

} // namespace ingot::passes
