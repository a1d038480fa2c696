// What the importers of language models share.
#pragma once

#include <ingot/import.h>
#include <ingot/models.h>

namespace ingot {

inline constexpr std::int64_t max_layers = 1000;

/// A language model whose variables have been declared.
struct DeclaredModel {
  std::shared_ptr<const models::LanguageModel> model;
  /// The tokens that it was trained for.
  std::int64_t positions;
  /// Under their names in Transformers, which lack the scope's prefix.
  std::vector<std::pair<std::string, Variable>> variables = {};
};

template <typename Model, typename Config>
DeclaredModel declare_model(const Scope& scope, const Config& config, std::int64_t positions) {
  std::size_t earlier = scope.variables().size();
  std::size_t prefix = scope.path().empty() ? 0 : scope.path().size() + 1;
  DeclaredModel declared{std::make_shared<const Model>(scope, config), positions};
  std::vector<Variable> all = scope.variables();
  for (const Variable& variable : std::span(all).subspan(earlier))
    declared.variables.emplace_back(variable.name().substr(prefix), variable);
  return declared;
}

// With these two, the variables start from the stored tensors.
DeclaredModel declare_from_folder(const Scope& scope, const std::filesystem::path& folder,
                                  DType dtype);
DeclaredModel declare_from_gguf(const Scope& scope, const std::filesystem::path& file, DType dtype);

/// With the sizes and the cache that the options ask for. `origin` names the file in messages.
void add_generation_entries(Module& module, const DeclaredModel& declared,
                            const ImportOptions& options, DType usual_cache_dtype,
                            const std::string& origin);

std::int64_t served_context(const nn::YarnScaling& yarn);

} // namespace ingot
