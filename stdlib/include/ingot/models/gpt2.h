#pragma once

#include <ingot/models/language_model.h>
#include <ingot/nn/activations.h>
#include <ingot/nn/embedding.h>
#include <ingot/nn/linear.h>
#include <ingot/nn/norms.h>

namespace ingot::models {

struct GPT2Config {
  std::int64_t vocabulary = 50257;
  std::int64_t positions = 1024;
  std::int64_t width = 768;
  std::int64_t hidden = 3072; ///< of the MLP
  int layers = 12;
  std::int64_t heads = 12;
  nn::Activation activation = nn::gelu_tanh;
  double eps = 1e-5;
  bool tied = true; ///< whether the token table also gives the logits
  DType dtype = f32;
};

/// With the parameters of Transformers' GPT2LMHeadModel.
class GPT2 : public LanguageModel {
public:
  GPT2(const Scope& scope, const GPT2Config& config = {});

  Tensor hidden(const Tensor& ids, const nn::Steps& steps) const override;
  Tensor logits(const Tensor& hidden) const override;
  std::int64_t vocabulary_size() const override { return config_.vocabulary; }
  nn::KVCacheOptions cache_options() const override;

private:
  GPT2Config config_;
  nn::Embedding tokens_, positions_;
  std::vector<std::function<Tensor(Tensor, const nn::Steps&)>> blocks_;
  nn::LayerNorm norm_;
  Variable head_;
};

} // namespace ingot::models
