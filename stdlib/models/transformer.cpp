#include "stdlib/models/config.h"
#include "stdlib/nn/targets.h"
#include "stdlib/support.h"

#include <ingot/models/transformer.h>
#include <ingot/nn/attention.h>
#include <ingot/nn/norms.h>

namespace ingot::models {
namespace {

using Config = TransformerEncoderConfig;

void validate(const CallSite& site, const Config& c) {
  require_positive(site, {{"d_model", c.d_model},
                          {"nhead", c.nhead},
                          {"num_layers", c.num_layers},
                          {"dim_feedforward", c.dim_feedforward}});
  require_usable(site, c);
  if (c.d_model % c.nhead != 0)
    site.fail(std::to_string(c.nhead) + " heads do not divide a d_model of " +
              std::to_string(c.d_model));
  if (!(c.layer_norm_eps >= 0))
    site.fail("layer_norm_eps cannot be negative");
}

/// attention() never has its weights in one place, where they could be dropped.
Tensor attention_with_dropout(const Tensors& qkv, const AttentionOptions& options,
                              const nn::Layer& drop) {
  Tensor q = nn::widened(qkv[0]), k = nn::widened(qkv[1]);
  Tensor logits = matmul(q, transpose(k, {0, 1, 3, 2})) * rsqrt(cast(q.dim(3), q.dtype()));
  if (options.bias)
    logits = logits + *options.bias;
  Tensor seen = options.mask ? *options.mask : ones(boolean, {q.dim(2), q.dim(2)});
  if (options.causal)
    seen = seen & (expand_dims(arange(q.dim(2)), 1) >= arange(q.dim(2)));
  // A row without keys must stay finite, or its gradient would be NaN.
  Tensor sees_any = any(seen, -1, true);
  Tensor weights = softmax(where(seen, logits, where(sees_any, -HUGE_VAL, cast(0, q.dtype()))));
  weights = drop(where(sees_any, weights, 0), nn::Mode::training);
  return matmul(cast(weights, qkv[2].dtype()), qkv[2]);
}

auto self_attention(const Scope& scope, const Config& c) {
  Variable weight = scope.parameter("in_proj_weight", c.dtype, {3 * Dim(c.d_model), c.d_model},
                                    init::xavier_uniform());
  std::optional<Variable> bias;
  if (c.bias)
    bias = scope.parameter("in_proj_bias", c.dtype, {3 * Dim(c.d_model)});
  nn::Linear out(scope / "out_proj", c.d_model, c.d_model, {.bias = false, .dtype = c.dtype});
  if (c.bias) // This one starts as zeros.
    out.bias = scope.parameter("out_proj.bias", c.dtype, {c.d_model});
  nn::Layer drop = dropout(scope / "dropout", c.dropout);

  return [=](const Tensor& x, const AttentionOptions& options, nn::Mode mode) {
    Tensor projected = matmul(x, transpose(weight));
    Tensors qkv = split(nn::split_heads(bias ? projected + *bias : projected, 3 * c.nhead), 3, 1);
    bool drops = mode == nn::Mode::training && c.dropout > 0;
    return out(nn::merge_heads(drops ? attention_with_dropout(qkv, options, drop)
                                     : attention(qkv[0], qkv[1], qkv[2], options)));
  };
}

nn::LayerNorm layer_norm(const Scope& scope, const Config& c) {
  return {scope, c.d_model, {.eps = c.layer_norm_eps, .bias = c.bias, .dtype = c.dtype}};
}

auto encoder_layer(const Scope& scope, const Config& c) {
  auto attend = self_attention(scope / "self_attn", c);
  const nn::LinearOptions linear{.bias = c.bias, .dtype = c.dtype};
  nn::Sequential feed{nn::Linear(scope / "linear1", c.d_model, c.dim_feedforward, linear),
                      c.activation, dropout(scope / "dropout", c.dropout),
                      nn::Linear(scope / "linear2", c.dim_feedforward, c.d_model, linear),
                      dropout(scope / "dropout2", c.dropout)};
  nn::LayerNorm norm1 = layer_norm(scope / "norm1", c), norm2 = layer_norm(scope / "norm2", c);
  nn::Layer drop = dropout(scope / "dropout1", c.dropout);

  return [=, norm_first = c.norm_first](Tensor x, const AttentionOptions& options, nn::Mode mode) {
    if (norm_first) {
      x = x + drop(attend(norm1(x), options, mode), mode);
      return x + feed(norm2(x), mode);
    }
    x = norm1(x + drop(attend(x, options, mode), mode));
    return norm2(x + feed(x, mode));
  };
}

AttentionOptions visibility(const CallSite& site, const TransformerMasks& masks, const Tensor& x) {
  const Shape pairs{x.dim(1), x.dim(1)}, steps{x.dim(0), x.dim(1)};
  AttentionOptions options{.causal = masks.is_causal};
  if (const std::optional<Tensor>& mask = masks.mask) {
    if (is_integer(mask->dtype()) || !nn::may_have_shape(*mask, pairs))
      site.fail("needs a mask of bools or floats " + to_string(pairs) + ", not " +
                mask->type_name());
    Tensor fitted = broadcast_to(*mask, pairs);
    // A mask of floats hides by minus infinity, and may do so for a whole row.
    options.mask = mask->dtype() == boolean ? ~fitted : fitted != -HUGE_VAL;
    if (mask->dtype() != boolean)
      options.bias = cast(fitted, x.dtype());
  }
  if (const std::optional<Tensor>& padding = masks.src_key_padding_mask) {
    if (padding->dtype() != boolean || !nn::may_have_shape(*padding, steps))
      site.fail("needs a padding mask bool" + to_string(steps) + ", true at padding, not " +
                padding->type_name());
    Tensor seen = expand_dims(~broadcast_to(*padding, steps), {1, 2});
    options.mask = options.mask ? seen & *options.mask : seen;
  }
  return options;
}

/// Runs before any variable is declared, so that a mistake leaves the module as it was.
std::optional<std::int64_t> checked_padding(const CallSite& site,
                                            const SequenceClassifierConfig& c) {
  require_positive(
      site, {{"vocabulary", c.vocabulary}, {"positions", c.positions}, {"classes", c.classes}});
  validate(site, c.encoder);
  if (!c.padding_idx)
    return std::nullopt;
  const std::int64_t id = *c.padding_idx;
  if (id < -c.vocabulary || id >= c.vocabulary)
    site.fail("padding_idx " + std::to_string(id) + " is out of range for a vocabulary of " +
              std::to_string(c.vocabulary));
  return id < 0 ? id + c.vocabulary : id;
}

Config with_batch_first(Config config) {
  config.batch_first = true;
  return config;
}

} // namespace

TransformerEncoder::TransformerEncoder(const Scope& scope, const Config& c, Location location)
    : width_(c.d_model), batch_first_(c.batch_first) {
  CallSite site("models::TransformerEncoder", location);
  validate(site, c);
  for (int i = 0; i < c.num_layers; ++i)
    layers_.emplace_back(encoder_layer(scope / "layers" / i, c));
  if (c.norm)
    norm_ = layer_norm(scope / "norm", c);
}

Tensor TransformerEncoder::operator()(const Operand& x, nn::Mode mode) const {
  return (*this)(x, TransformerMasks(), mode);
}

Tensor TransformerEncoder::operator()(const Operand& x, const TransformerMasks& masks,
                                      nn::Mode mode) const {
  CallSite site("models::TransformerEncoder", x.location());
  Tensor y = x.tensor();
  if (y.rank() != 3 || y.dim(2) != width_)
    site.fail((batch_first_ ? "needs [batch, steps, " : "needs [steps, batch, ") +
              std::to_string(width_) + "], not " + y.type_name());
  auto reorder = [&](const Tensor& t) { return batch_first_ ? t : transpose(t, {1, 0, 2}); };
  y = reorder(y);
  const AttentionOptions options = visibility(site, masks, y);
  for (const auto& layer : layers_)
    y = layer(y, options, mode);
  return reorder(norm_ ? (*norm_)(y) : y);
}

// The call site lives until the constructor that this one delegates to has finished.
SequenceClassifier::SequenceClassifier(const Scope& scope, const SequenceClassifierConfig& config,
                                       Location location)
    : SequenceClassifier(CallSite("models::SequenceClassifier", location), scope, config) {}

SequenceClassifier::SequenceClassifier(const CallSite& site, const Scope& scope,
                                       const SequenceClassifierConfig& c)
    : padding_idx_(checked_padding(site, c)),
      tokens_(scope / "tokens", c.vocabulary, c.encoder.d_model,
              {.padding_idx = padding_idx_, .dtype = c.encoder.dtype}),
      positions_(scope / "positions", c.positions, c.encoder.d_model, {.dtype = c.encoder.dtype}),
      dropout_(dropout(scope / "dropout", c.encoder.dropout)),
      encoder_(scope / "encoder", with_batch_first(c.encoder)),
      head_(scope / "head", c.encoder.d_model, c.classes, {.dtype = c.encoder.dtype}) {}

Tensor SequenceClassifier::operator()(const Operand& ids, nn::Mode mode) const {
  CallSite site("models::SequenceClassifier", ids.location());
  Tensor padding =
      padding_idx_ ? cast(ids, i64) == *padding_idx_ : zeros(boolean, ids.tensor().shape());
  return (*this)(ids, padding, mode);
}

Tensor SequenceClassifier::operator()(const Operand& ids, const Operand& padding,
                                      nn::Mode mode) const {
  CallSite site("models::SequenceClassifier", ids.location());
  const Dim most = positions_.weight.shape()[0];
  if (ids.tensor().rank() != 2 || bounds_of(ids.tensor().dim(1) - most).min > 0)
    site.fail("needs ids [batch, steps] with at most " + most.str() + " steps, not " +
              ids.tensor().type_name());
  const Dim steps = ids.tensor().dim(1);
  check(cast(steps, i64) <= most, "{} steps are more than the {} positions", {steps, most});

  Tensor x = tokens_(ids);
  x = dropout_(x + positions_(arange(steps)), mode);
  x = encoder_(x, {.src_key_padding_mask = padding.tensor()}, mode);
  Tensor counts = expand_dims(~padding, 2);
  Tensor pooled = sum(where(counts, nn::widened(x), 0), 1) / maximum(sum(counts, 1), 1);
  return head_(cast(pooled, x.dtype()));
}

} // namespace ingot::models
