#include "compiler/emit/descriptor.h"

#include "compiler/emit/constants.h"
#include "runtime/core/abi.h"

#include <ingot/runtime.h>

namespace ingot::compiler {
namespace {

static_assert(graph::max_rank == INGOT_MAX_RANK &&
              graph::max_check_values == INGOT_ABI_CHECK_VALUES);

static_assert(graph::max_ranks == INGOT_MAX_RANKS &&
              static_cast<int>(graph::Collective::reduce_scatter) == INGOT_ABI_REDUCE_SCATTER &&
              static_cast<int>(graph::Collective::all_gather) == INGOT_ABI_ALL_GATHER);

/// Each method gives one struct of the ABI.
class DescriptorWriter : ConstantWriter {
public:
  DescriptorWriter(llvm::Module& module, const Interface& interface)
      : ConstantWriter(module), interface_(interface) {}

  Constant* artifact(const cpu::Lowered& lowered, const Attachments& attached) {
    auto variable_at = [&](size_t i) {
      return variable(interface_.variables[i], lowered.variables[i],
                      attached.values.empty() ? EmbeddedValue() : attached.values[i]);
    };
    Constant* next =
        attached.has_next_variant
            ? module_.getOrInsertGlobal(descriptor_symbol(interface_.name, attached.variant + 1),
                                        b_.getInt8Ty())
            : null();
    return record({b_.getInt32(INGOT_ABI_MAGIC), b_.getInt32(INGOT_ABI_VERSION),
                   text(interface_.name), text(interface_.target.name),
                   text(interface_.target.features),
                   table(interface_.sizes, [&](const auto& s) { return size(s); }),
                   table(llvm::seq(interface_.variables.size()), variable_at),
                   table(llvm::zip(interface_.entries, lowered.entries),
                         [&](const auto& e) { return entry(std::get<0>(e), std::get<1>(e)); }),
                   function(lowered.cache_bytes), b_.getInt64(lowered.scratch_bytes),
                   attached.gpu ? attached.gpu : null(), next, count(interface_.sizes),
                   count(interface_.variables), count(interface_.entries),
                   b_.getInt32(interface_.embeds_weights)});
  }

private:
  Constant* size(const Interface::NamedSize& size) {
    int64_t source = !size.is_per_context                  ? INGOT_ABI_FROM_INPUT
                     : size.name == graph::rank_count_name ? INGOT_ABI_FROM_RANK_COUNT
                     : size.name == graph::rank_index_name ? INGOT_ABI_FROM_RANK
                                                           : INGOT_ABI_FROM_LIMIT;
    return record({text(size.name), b_.getInt64(size.bounds.min), b_.getInt64(size.bounds.max),
                   b_.getInt64(source)});
  }

  Constant* axis(const Size& extent) {
    return record({text(extent.str()), b_.getInt64(extent.is_constant() ? extent.constant() : -1),
                   b_.getInt64(interface_.size_index(extent))});
  }

  Constant* tensor(const Interface::Tensor& tensor) {
    llvm::ArrayRef<Size> shape = tensor.type.getShape();
    return record({text(tensor.name),
                   table(shape, [&](const Size& extent) { return axis(extent); }),
                   b_.getInt32(static_cast<uint32_t>(tensor.type.getDtype())), count(shape)});
  }

  Constant* variable(const Interface::Variable& variable, const cpu::RelayoutFunctions& functions,
                     const EmbeddedValue& embedded) {
    return record(
        {tensor(variable.tensor), b_.getInt64(variable.resident_bytes), function(functions.pack),
         function(functions.unpack), variable.storage.empty() ? null() : text(variable.storage),
         b_.getInt64(variable.values),
         b_.getInt32(variable.role == graph::Role::parameter ? INGOT_PARAMETER : INGOT_STATE),
         b_.getInt32(variable.is_sharded), embedded.address ? embedded.address : null(),
         b_.getInt64(embedded.is_prepared)});
  }

  Constant* use(const Interface::Use& use) {
    return record({b_.getInt32(use.variable), b_.getInt16(use.reads), b_.getInt16(use.writes)});
  }

  Constant* check(const Interface::Check& check) {
    return record({text(check.location), text(check.message), b_.getInt32(check.value_count),
                   b_.getInt32(check.after_write)});
  }

  Constant* entry(const Interface::Entry& entry, const cpu::EntryFunctions& functions) {
    auto tensors = [&](const auto& list) {
      return table(list, [&](const auto& t) { return tensor(t); });
    };
    return record({text(entry.name), tensors(entry.inputs), tensors(entry.outputs),
                   table(entry.sizes, [&](int32_t index) { return b_.getInt32(index); }),
                   table(entry.uses, [&](const auto& u) { return use(u); }),
                   table(entry.checks, [&](const auto& c) { return check(c); }),
                   interface_.target.gpu ? null() : run(functions.run), function(functions.extents),
                   function(functions.workspace_bytes), b_.getInt64(entry.signature),
                   count(entry.inputs), count(entry.outputs), count(entry.sizes), count(entry.uses),
                   count(entry.checks), b_.getInt32(entry.exchanges)});
  }

  /// Wraps a function that takes the fields of an ingot_abi_call, in their order, as its arguments.
  Constant* run(const std::string& name) {
    llvm::Function* steps = module_.getFunction(name);
    auto* wrapper =
        llvm::Function::Create(llvm::FunctionType::get(b_.getInt32Ty(), b_.getPtrTy(), false),
                               llvm::GlobalValue::InternalLinkage, name + ".run", module_);
    b_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", wrapper));
    constexpr int check_values = 9; // an array, which is passed by its address
    llvm::SmallVector<llvm::Type*> fields(steps->getFunctionType()->params());
    fields[check_values] = llvm::ArrayType::get(b_.getInt64Ty(), INGOT_ABI_CHECK_VALUES);
    llvm::StructType* call = llvm::StructType::get(module_.getContext(), fields);
    llvm::SmallVector<llvm::Value*> arguments;
    for (auto [index, type] : llvm::enumerate(fields)) {
      llvm::Value* address = b_.CreateStructGEP(call, wrapper->getArg(0), index);
      arguments.push_back(type->isArrayTy() ? address : b_.CreateLoad(type, address));
    }
    b_.CreateRet(b_.CreateCall(steps, arguments));
    return wrapper;
  }

  const Interface& interface_;
};

} // namespace

std::string descriptor_symbol(const std::string& model, int variant) {
  return model + INGOT_ABI_SYMBOL_SUFFIX + (variant == 0 ? "" : "." + std::to_string(variant));
}

void add_descriptor(llvm::Module& module, const Interface& interface, const cpu::Lowered& lowered,
                    const Attachments& attachments) {
  llvm::Constant* value = DescriptorWriter(module, interface).artifact(lowered, attachments);
  module.insertGlobalVariable(new llvm::GlobalVariable(
      value->getType(), /*isConstant=*/true, llvm::GlobalValue::ExternalLinkage, value,
      descriptor_symbol(interface.name, attachments.variant)));
}

} // namespace ingot::compiler
