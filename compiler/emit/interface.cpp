#include "compiler/emit/interface.h"

#include "dialects/graph/location.h"
#include "passes/cpu/panels.h"

#include <llvm/Support/xxhash.h>

namespace ingot::compiler {
namespace {

void describe_steps(graph::EntryOp op, const llvm::StringMap<int32_t>& variables,
                    Interface::Entry& entry) {
  std::map<int32_t, Interface::Use> uses;
  bool has_written = false;
  for (mlir::Operation& step : *op.getBody()) {
    step.walk([&](mlir::Operation* inner) {
      entry.exchanges |= llvm::isa<kernel::ExchangeOp>(inner);
      if (auto check = llvm::dyn_cast<kernel::CheckOp>(inner))
        entry.checks.push_back({graph::describe_briefly(inner->getLoc()), check.getMessage().str(),
                                static_cast<int32_t>(check.getValues().size()), has_written});
      if (auto require = llvm::dyn_cast<kernel::RequireOp>(inner))
        entry.checks.push_back({graph::describe_briefly(inner->getLoc()),
                                "the extents " + require.getLhs().str() + " and " +
                                    require.getRhs().str() + " must be equal, but are {} and {}",
                                2, has_written});
    });

    // Once an earlier step has written a variable, a read no longer needs its old value.
    llvm::SmallVector<Interface::Use*> written;
    kernel::for_each_buffer_use(&step, [&](mlir::OpOperand& operand) {
      auto variable = operand.get().getDefiningOp<kernel::VariableOp>();
      if (!variable)
        return;
      int32_t index = variables.at(variable.getName());
      Interface::Use& use = uses.try_emplace(index, index, false, false).first->second;
      // A branch may leave it as it was.
      bool needs_old = kernel::reads(operand) || llvm::isa<kernel::IfOp>(step);
      use.reads = use.reads || (needs_old && !use.writes);
      if (kernel::writes(operand))
        written.push_back(&use);
    });
    for (Interface::Use* use : written)
      has_written = use->writes = true;
  }
  llvm::append_range(entry.uses, llvm::make_second_range(uses));
}

uint64_t signature_of(const Interface::Entry& entry, const Interface& interface) {
  std::string text = entry.name;
  auto add = [&](char role, const std::string& part) { text += std::string{'\0', role} + part; };
  for (int32_t size : entry.sizes)
    add('s', interface.sizes[size].name);
  for (const Interface::Tensor& input : entry.inputs)
    add('i', input.type.str() + input.name);
  for (const Interface::Tensor& output : entry.outputs)
    add('o', output.type.str() + output.name);
  return llvm::xxh3_64bits(text);
}

} // namespace

int32_t Interface::size_index(const Size& size) const {
  const Atom* atom = size.as_atom();
  auto found = llvm::find_if(
      sizes, [&](const NamedSize& s) { return atom && s.name == atom->name && !s.is_per_context; });
  return found == sizes.end() ? -1 : static_cast<int32_t>(found - sizes.begin());
}

Interface describe_interface(graph::ModelOp model, const Target& target) {
  Interface interface{.name = model.getName().str(), .target = target};
  for (graph::DimOp dim : model.getOps<graph::DimOp>())
    if (!dim.getLocal())
      interface.sizes.push_back(
          {dim.getName().str(), {dim.getMin(), dim.getMax()}, dim.getPerContext()});

  llvm::StringMap<int32_t> variables;
  for (graph::VariableOp op : model.getOps<graph::VariableOp>()) {
    variables[op.getName()] = static_cast<int32_t>(interface.variables.size());
    interface.variables.push_back({{op.getName().str(), stored_type(op)},
                                   op.getRole(),
                                   cpu::Layout(op).bytes(),
                                   block_label(op),
                                   op.getType().elements().constant(),
                                   op.getSharded()});
  }

  for (graph::EntryOp op : model.getOps<graph::EntryOp>()) {
    Interface::Entry entry{.name = op.getName().str()};
    std::set<int32_t> sizes;
    for (kernel::InputOp input : op.getOps<kernel::InputOp>()) {
      entry.inputs.push_back({input.getName().str(), kernel::contents(input)});
      for (const Size& extent : kernel::contents(input).getShape())
        sizes.insert(interface.size_index(extent));
    }
    entry.sizes.assign(sizes.lower_bound(0), sizes.end());
    for (kernel::OutputOp output : op.getOps<kernel::OutputOp>())
      entry.outputs.push_back({output.getName().str(), kernel::contents(output)});
    describe_steps(op, variables, entry);
    entry.signature = signature_of(entry, interface);
    interface.entries.push_back(std::move(entry));
  }
  return interface;
}

} // namespace ingot::compiler
