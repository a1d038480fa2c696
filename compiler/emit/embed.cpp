#include "compiler/emit/embed.h"

#include "compiler/emit/jit.h"
#include "compiler/emit/native.h"
#include "passes/cpu/lower.h"
#include "runtime/core/abi.h"

#include <llvm/IR/Constants.h>

namespace ingot::compiler {
namespace {

/// A program's code reaches its data by offsets of 32 bits, and the weights lie in between.
constexpr int64_t max_embedded_bytes = 1'500'000'000;

/// The target's own packing functions, compiled for this machine.
class Packer {
public:
  Packer(graph::ModelOp model, const cpu::Machine& machine) {
    cpu::Lowered lowered = cpu::lower_relayouts(model, machine);
    functions_ = lowered.variables;
    NativeModule native(*lowered.module, find_target("host"));
    for (const cpu::RelayoutFunctions& functions : functions_)
      if (!functions.pack.empty())
        native.module().getFunction(functions.pack)->setLinkage(llvm::GlobalValue::ExternalLinkage);
    native.optimize();
    code_.emplace(native.object());
  }

  runtime::Array resident(size_t variable, runtime::Array value, int64_t bytes) const {
    if (functions_[variable].pack.empty() || bytes == 0)
      return value;
    runtime::Array packed(u8, {bytes});
    auto pack = reinterpret_cast<ingot_abi_relayout>(code_->address_of(functions_[variable].pack));
    pack(packed.bytes().data(), value.bytes().data());
    return packed;
  }

private:
  std::vector<cpu::RelayoutFunctions> functions_;
  std::optional<LinkedObject> code_;
};

/// State is there for programs to set, and each variant has layouts of its own.
std::vector<bool> preparable(const Interface& interface) {
  const bool is_one_cpu = !interface.target.gpu && interface.target.variants.empty();
  std::vector<bool> found;
  found.reserve(interface.variables.size());
  for (const Interface::Variable& variable : interface.variables)
    found.push_back(is_one_cpu && variable.role == graph::Role::parameter && !variable.is_sharded);
  for (const Interface::Entry& entry : interface.entries)
    for (const Interface::Use& use : entry.uses)
      if (use.writes)
        found[use.variable] = false;
  return found;
}

llvm::Constant* place_bytes(llvm::Module& module, std::span<const std::byte> bytes) {
  llvm::Constant* data = llvm::ConstantDataArray::get(
      module.getContext(),
      llvm::ArrayRef(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));
  auto* global = new llvm::GlobalVariable(module, data->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::PrivateLinkage, data);
  global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global); // equal values are kept once
  global->setAlignment(llvm::Align(INGOT_ABI_ALIGNMENT));
  return global;
}

} // namespace

void check_embeddable(const FirstValues& values) {
  int64_t total = 0;
  for (const FirstValue& value : llvm::make_second_range(values))
    total += value.bytes();
  if (total > max_embedded_bytes)
    throw Error(llvm::formatv("the weights have {} MB, but an object can embed only {} MB; "
                              "quantise them, or keep them in their file",
                              total / 1'000'000, max_embedded_bytes / 1'000'000));
}

std::vector<EmbeddedValue> embed(llvm::Module& module, const Interface& interface,
                                 graph::ModelOp model, const FirstValues& values) {
  const std::vector<bool> prepared = preparable(interface);
  std::optional<Packer> packer;
  std::vector<EmbeddedValue> embedded;
  for (auto [index, variable] : llvm::enumerate(interface.variables)) {
    runtime::Array value = values.at(variable.tensor.name).read();
    if (prepared[index]) {
      if (!packer)
        packer.emplace(model, interface.target.machine);
      value = packer->resident(index, std::move(value), variable.resident_bytes);
    }
    embedded.push_back({place_bytes(module, value.bytes()), prepared[index]});
  }
  return embedded;
}

} // namespace ingot::compiler
