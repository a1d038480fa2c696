// Transformers to train from scratch, with the parameters and options of PyTorch's.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/containers.h>
#include <ingot/nn/embedding.h>
#include <ingot/nn/linear.h>

namespace ingot::models {

struct TransformerEncoderConfig {
  std::int64_t d_model = 512;
  std::int64_t nhead = 8;
  int num_layers = 6;
  std::int64_t dim_feedforward = 2048;
  /// Of the attention's weights too, so training stores those unless this is 0.
  double dropout = 0.1;
  nn::Activation activation = nn::relu;
  double layer_norm_eps = 1e-5;
  bool batch_first = false;
  bool norm_first = false;
  bool bias = true;
  bool norm = false; ///< whether a LayerNorm follows the last layer
  DType dtype = f32;
};

/// As in PyTorch, and unlike in attention(), true hides a key. A step that sees no key attends to
/// nothing.
struct TransformerMasks {
  /// [steps, steps]: bools, or floats that are added to the logits.
  std::optional<Tensor> mask = {};
  /// Bools [batch, steps].
  std::optional<Tensor> src_key_padding_mask = {};
  /// Hides later steps, with or without a mask.
  bool is_causal = false;
};

/// torch.nn.TransformerEncoder, but each layer starts with random values of its own.
class TransformerEncoder {
public:
  TransformerEncoder(const Scope& scope, const TransformerEncoderConfig& config = {},
                     Location location = Location::current());

  /// Keeps the shape: [steps, batch, d_model], or with `batch_first` [batch, steps, d_model].
  Tensor operator()(const Operand& x, nn::Mode mode = nn::Mode::inference) const;
  Tensor operator()(const Operand& x, const TransformerMasks& masks,
                    nn::Mode mode = nn::Mode::inference) const;

private:
  std::int64_t width_;
  bool batch_first_;
  std::vector<std::function<Tensor(Tensor, const AttentionOptions&, nn::Mode)>> layers_;
  std::optional<nn::Layer> norm_;
};

struct SequenceClassifierConfig {
  std::int64_t vocabulary = 0;
  std::int64_t positions = 512; ///< the most steps
  std::int64_t classes = 2;
  /// The id that marks padding. A negative one counts from the end.
  std::optional<std::int64_t> padding_idx = {};
  /// Its dropout also follows the embeddings, and `batch_first` has no effect.
  TransformerEncoderConfig encoder = {};
};

/// The sum of the embeddings `tokens` and `positions`, an `encoder`, the mean over the steps that
/// are not padding, and a linear `head`. The mean of no steps is zeros.
class SequenceClassifier {
public:
  SequenceClassifier(const Scope& scope, const SequenceClassifierConfig& config,
                     Location location = Location::current());

  /// From ids [batch, steps] to logits [batch, classes].
  Tensor operator()(const Operand& ids, nn::Mode mode = nn::Mode::inference) const;
  /// Bools [batch, steps] that are true at padding take the place of `padding_idx`.
  Tensor operator()(const Operand& ids, const Operand& padding,
                    nn::Mode mode = nn::Mode::inference) const;

private:
  SequenceClassifier(const CallSite& site, const Scope& scope,
                     const SequenceClassifierConfig& config);

  std::optional<std::int64_t> padding_idx_;
  nn::Embedding tokens_, positions_;
  nn::Layer dropout_;
  TransformerEncoder encoder_;
  nn::Linear head_;
};

} // namespace ingot::models
