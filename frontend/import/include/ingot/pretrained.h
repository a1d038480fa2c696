// Trained weights in a part of a module. docs/lora.md has examples.
#pragma once

#include <ingot/models/language_model.h>

#include <filesystem>

namespace ingot {

/// Has the variables under `scope` start from a safetensors file, or a Hugging Face folder's, whose
/// names may lack the scope's prefix. Floats are converted. All of parameters() must be there, so
/// call it before any is frozen or stored.
void start_from(const Scope& scope, const std::filesystem::path& path,
                Location location = Location::current());

struct PretrainedOptions {
  /// The type that the model computes in.
  DType dtype = f32;
};

class PretrainedLanguageModel : public models::LanguageModel {
public:
  /// Declares the weights of a Hugging Face folder or a .gguf file under `scope`, with their values
  /// and under Transformers' names. Those of a .gguf file keep their formats. Throws an Error that
  /// names what is missing, does not fit or is not implemented.
  PretrainedLanguageModel(const Scope& scope, const std::filesystem::path& path,
                          const PretrainedOptions& options = {});

  /// The most tokens that it reads at once.
  std::int64_t positions() const { return positions_; }

  Tensor hidden(const Tensor& ids, const nn::Steps& steps) const override;
  Tensor logits(const Tensor& hidden) const override;
  std::int64_t vocabulary_size() const override;
  nn::KVCacheOptions cache_options() const override;

private:
  std::shared_ptr<const models::LanguageModel> model_;
  std::int64_t positions_ = 0;
};

} // namespace ingot
