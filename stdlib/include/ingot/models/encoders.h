// Transformer encoders, with the parameters that Transformers gives them. They have no dropout.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/conv.h>
#include <ingot/nn/embedding.h>
#include <ingot/nn/linear.h>
#include <ingot/nn/norms.h>

namespace ingot::models {

struct EncoderConfig {
  std::int64_t width = 768;
  std::int64_t hidden = 3072; ///< of the MLP
  int layers = 12;
  std::int64_t heads = 12;
  nn::Activation activation = nn::gelu;
  double eps = 1e-12;
  bool qkv_bias = true;
  DType dtype = f32;
};

struct BertConfig {
  std::int64_t vocabulary = 30522;
  std::int64_t positions = 512;
  std::int64_t token_types = 2;
  EncoderConfig encoder = {};
};

/// BertModel, without its pooler.
class Bert {
public:
  Bert(const Scope& scope, const BertConfig& config = {});

  /// From three tensors [batch, steps] to [batch, steps, width]. The mask is 0 at padding.
  Tensor operator()(const Operand& input_ids, const Operand& attention_mask,
                    const Operand& token_type_ids) const;

  nn::Embedding word_embeddings;

private:
  nn::Embedding positions_, token_types_;
  nn::LayerNorm norm_;
  std::vector<std::function<Tensor(Tensor, const Tensor& mask)>> blocks_;
};

struct ViTConfig {
  std::int64_t image_height = 224, image_width = 224;
  std::int64_t patch_height = 16, patch_width = 16;
  std::int64_t channels = 3;
  EncoderConfig encoder = {};
};

/// ViTModel, without its pooler.
class ViT {
public:
  ViT(const Scope& scope, const ViTConfig& config = {});

  /// From [batch, channels, height, width] to [batch, 1 + patches, width]; the class token is
  /// first.
  Tensor operator()(const Operand& pixel_values) const;

private:
  nn::Conv2d patches_;
  Variable class_token_, positions_;
  nn::Sequential blocks_;
  nn::LayerNorm norm_;
};

/// The first step of [batch, steps, width], which stands for the whole.
Tensor first_step(const Operand& hidden);

} // namespace ingot::models
