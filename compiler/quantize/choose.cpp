// Finds the weights of a model's products, and gives them a storage.
#include "dialects/graph/storage.h"
#include "frontend/dsl/body.h"

#include <ingot/compiler.h>

namespace ingot {
namespace {

/// How a model uses a weight.
struct Use {
  /// The first product decides these. Its gradient comes later.
  int64_t summed_axis;
  bool sums_other_axes;
  bool is_looked_up = false;
};

llvm::StringMap<Use> find_weights(graph::ModelOp model) {
  llvm::StringMap<Use> uses;
  model.walk([&](graph::ContractOp product) {
    for (unsigned operand : {0U, 1U})
      if (std::optional<graph::WeightAxis> weight = summed_weight_axis(product, operand))
        uses.try_emplace(weight->variable, Use{weight->axis, product.summed_labels().size() > 1});
  });
  model.walk([&](graph::GatherOp gather) {
    mlir::Operation* source = gather.getInput().getDefiningOp();
    while (llvm::isa_and_nonnull<graph::ReshapeOp, graph::CastOp>(source))
      source = source->getOperand(0).getDefiningOp();
    auto read = llvm::dyn_cast_or_null<graph::ReadOp>(source);
    if (read && read.getType().rank() == 2 && uses.contains(read.getName()))
      uses.find(read.getName())->second.is_looked_up = true;
  });
  return uses;
}

/// Gives the variable its storage, and says why if that is not the wanted one.
std::string store(const Variable& variable, const Use& use, Storage wanted) {
  std::optional<Storage> own = variable.storage();
  if (own && block_elements(*own) > 1)
    return own == wanted ? "" : "is already quantised, so it stays " + to_string(*own);
  std::string as_it_is = "so it stays " + (own ? to_string(*own) : to_string(variable.dtype()));
  if (use.sums_other_axes)
    return "is summed along several axes, " + as_it_is;

  auto as = [&](Storage storage, const std::string& reason) {
    variable.store_as(storage, static_cast<int>(use.summed_axis));
    return storage == wanted ? "" : reason + "so it is stored as " + to_string(storage);
  };
  int64_t row = variable.shape()[use.summed_axis].constant().value_or(0);
  std::string misfit =
      llvm::formatv("has rows of {}, which is no multiple of {}, ", row, block_elements(wanted));
  if (block_elements(wanted) == 1)
    return as(wanted, "");
  if (row % block_elements(Storage::q8_0) != 0)
    return own || graph::is_half(variable.dtype()) ? misfit + as_it_is : as(Storage::f16, misfit);
  // With 4 bits in the table that also gives its logits, GPT-2's perplexity grows sixfold.
  if (use.is_looked_up)
    return as(Storage::q8_0, "is also a table of embeddings, which needs more bits, ");
  if (row % block_elements(wanted) == 0)
    return as(wanted, "");
  return as(wanted == Storage::q5_k || wanted == Storage::q6_k ? Storage::q8_0 : Storage::q5_0,
            misfit);
}

} // namespace

std::vector<std::string> quantize(Module& module, Storage storage) {
  detail::ModuleState& state = *detail::Access::state(module);
  llvm::StringMap<Use> uses = find_weights(state.model);
  std::vector<std::string> notes;
  std::vector<Variable> assigned;
  bool has_weights = false;
  for (const Variable& variable : module.variables()) {
    auto& declared = state.variables[detail::Access::index(variable)];
    bool changing_state =
        declared.is_assigned && declared.declaration.getRole() == graph::Role::state;
    auto use = uses.find(variable.name());
    if (use == uses.end() || declared.type.rank() < 2 || !graph::is_float(variable.dtype()) ||
        changing_state)
      continue;
    has_weights = true;
    if (declared.is_assigned)
      assigned.push_back(variable);
    else if (std::string note = store(variable, use->second, storage); !note.empty())
      notes.push_back("'" + variable.name() + "' " + note);
  }
  // A fine-tuned model has an adapter or two in every layer.
  if (assigned.size() == 1)
    notes.push_back("'" + assigned[0].name() + "' is assigned by an entry point, so it stays " +
                    to_string(assigned[0].dtype()));
  else if (!assigned.empty())
    notes.push_back("'" + assigned[0].name() + "' and " + std::to_string(assigned.size() - 1) +
                    " more are assigned by entry points, so they keep their types");
  if (!has_weights)
    notes.emplace_back("no matrix is the weight of a product, so nothing is quantised");
  return notes;
}

} // namespace ingot
