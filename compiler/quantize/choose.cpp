// Finds the weights of a model's products, and gives them a storage.
#include "dialects/graph/storage.h"
#include "frontend/dsl/body.h"

#include <ingot/compiler.h>

namespace ingot {
namespace {

/// The axis that the first product to use a variable sums over. Its gradient comes later.
llvm::StringMap<int64_t> summed_axes(graph::ModelOp model) {
  llvm::StringMap<int64_t> axes;
  model.walk([&](graph::ContractOp product) {
    for (unsigned operand : {0U, 1U})
      if (std::optional<graph::WeightAxis> weight = summed_weight_axis(product, operand))
        axes.try_emplace(weight->variable, weight->axis);
  });
  return axes;
}

/// The nearest format that a row fits, and that is about as exact.
Storage fitting(Storage wanted, int64_t row) {
  if (row % block_elements(wanted) == 0)
    return wanted;
  if (row % block_elements(Storage::q8_0) != 0)
    return Storage::f16;
  return wanted == Storage::q5_k || wanted == Storage::q6_k ? Storage::q8_0 : Storage::q5_0;
}

} // namespace

std::vector<std::string> quantize(Module& module, Storage storage) {
  detail::ModuleState& state = *detail::Access::state(module);
  llvm::StringMap<int64_t> axes = summed_axes(state.model);
  std::vector<std::string> notes;
  bool has_weights = false;
  for (const Variable& variable : module.variables()) {
    auto& declared = state.variables[detail::Access::index(variable)];
    auto axis = axes.find(variable.name());
    if (axis == axes.end() || declared.type.rank() < 2 || !graph::is_float(variable.dtype()) ||
        declared.declaration.getRole() != graph::Role::parameter)
      continue;
    has_weights = true;
    auto note = [&](const std::string& text) {
      notes.push_back("'" + variable.name() + "' " + text);
    };
    int64_t row = declared.type.getShape()[axis->second].constant();
    Storage chosen = fitting(storage, row);
    if (declared.is_assigned) {
      note("is assigned by an entry point, so it stays " + to_string(variable.dtype()));
    } else if (std::optional<Storage> own = variable.storage(); own && block_elements(*own) > 1) {
      if (*own != storage)
        note("is already quantised, so it stays " + to_string(*own));
    } else {
      // Halves gain nothing from becoming other halves.
      if (chosen != storage && chosen == Storage::f16 && (own || graph::is_half(variable.dtype())))
        chosen = own.value_or(variable.dtype() == f16 ? Storage::f16 : Storage::bf16);
      variable.store_as(chosen, static_cast<int>(axis->second));
      if (chosen != storage)
        note(llvm::formatv("has rows of {}, which is no multiple of {}, so it is stored as {}", row,
                           block_elements(storage), to_string(chosen)));
    }
  }
  if (!has_weights)
    notes.emplace_back("no parameter is the weight of a product, so nothing is quantised");
  return notes;
}

} // namespace ingot
