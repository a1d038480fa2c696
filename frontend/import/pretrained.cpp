#include "frontend/import/generation.h"
#include "frontend/import/hugging_face/checkpoint.h"

#include <ingot/pretrained.h>

namespace ingot {

void start_from(const Scope& scope, const std::filesystem::path& path, Location location) {
  CallSite site("start_from", location);
  if (scope.variables().empty())
    site.fail("there is no variable under '" + scope.path() + "'");
  try {
    auto file = std::make_shared<const hugging_face::Checkpoint>(
        path, scope.path().empty() ? "" : scope.path() + ".");
    for (const Variable& parameter : scope.parameters())
      file->check(parameter.name(), parameter);
    for (const Variable& variable : scope.variables()) {
      if (!file->contains(variable.name()))
        continue;
      file->check(variable.name(), variable);
      variable.start_from([file, name = variable.name(), dtype = variable.dtype()] {
        return file->read(name, dtype);
      });
    }
  } catch (const Error& error) {
    site.fail(error.what());
  }
}

PretrainedLanguageModel::PretrainedLanguageModel(const Scope& scope,
                                                 const std::filesystem::path& path,
                                                 const PretrainedOptions& options) {
  if (!is_floating(options.dtype))
    throw Error("a model cannot compute in " + to_string(options.dtype));
  if (!std::filesystem::exists(path))
    throw Error(path.string() + " does not exist; expected a Hugging Face folder or a .gguf file");
  auto* declare = std::filesystem::is_directory(path) ? declare_from_folder : declare_from_gguf;
  DeclaredModel declared = declare(scope, path, options.dtype);
  model_ = std::move(declared.model);
  positions_ = declared.positions;
}

Tensor PretrainedLanguageModel::hidden(const Tensor& ids, const nn::Steps& steps) const {
  return model_->hidden(ids, steps);
}

Tensor PretrainedLanguageModel::logits(const Tensor& hidden) const {
  return model_->logits(hidden);
}

std::int64_t PretrainedLanguageModel::vocabulary_size() const { return model_->vocabulary_size(); }

nn::KVCacheOptions PretrainedLanguageModel::cache_options() const {
  return model_->cache_options();
}

} // namespace ingot
