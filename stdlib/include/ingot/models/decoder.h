#pragma once

#include <ingot/models/language_model.h>
#include <ingot/nn/mlp.h>
#include <ingot/nn/norms.h>
#include <ingot/nn/positions.h>

#include <map>

namespace ingot::models {

struct DecoderConfig {
  std::int64_t vocabulary = 0;
  std::int64_t width = 0;
  std::int64_t hidden = 0; ///< of the MLP
  int layers = 0;
  std::int64_t heads = 0;
  std::int64_t kv_heads = 0;
  std::int64_t head_width = 0;
  nn::Activation activation = nn::silu;
  double eps = 1e-6;
  nn::RopeOptions rope = {};
  bool qkv_bias = false;
  bool output_bias = false;
  bool mlp_bias = false;
  bool qk_norm = false; ///< normalises each head's queries and keys
  /// The sliding window of each layer that has one.
  std::map<int, std::int64_t> windows = {};
  bool tied = false; ///< whether the token table also gives the logits
  DType dtype = f32;
};

/// Llama, Mistral, Qwen2 and Qwen3, with the parameters that Transformers gives them.
class Decoder : public LanguageModel {
public:
  Decoder(const Scope& scope, const DecoderConfig& config);

  Tensor hidden(const Tensor& ids, const nn::Steps& steps) const override;
  Tensor logits(const Tensor& hidden) const override;
  std::int64_t vocabulary_size() const override { return config_.vocabulary; }
  nn::KVCacheOptions cache_options() const override;

private:
  DecoderConfig config_;
  nn::Embedding tokens_;
  std::vector<std::function<Tensor(Tensor, const nn::Steps&)>> blocks_;
  nn::RMSNorm norm_;
  Variable head_;
};

} // namespace ingot::models
