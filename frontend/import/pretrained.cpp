#include "frontend/import/generation.h"

#include <ingot/pretrained.h>

namespace ingot {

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
