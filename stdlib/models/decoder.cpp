#include <ingot/models/decoder.h>

namespace ingot::models {
namespace {

nn::RMSNorm norm(const Scope& scope, std::int64_t width, const DecoderConfig& c) {
  return {scope, width, {.eps = c.eps, .dtype = c.dtype}};
}

/// The queries, keys or values, by the first letter of their names.
auto heads_of(const Scope& scope, const std::string& letter, std::int64_t heads,
              const DecoderConfig& c) {
  nn::Linear project(scope / (letter + "_proj"), c.width, heads * c.head_width,
                     {c.qkv_bias, c.dtype});
  std::optional<nn::RMSNorm> normalize;
  if (c.qk_norm && letter != "v")
    normalize = norm(scope / (letter + "_norm"), c.head_width, c);
  return [=](const Tensor& x) {
    Tensor y = nn::split_heads(project(x), heads);
    return normalize ? (*normalize)(y) : y;
  };
}

auto block(const Scope& scope, const DecoderConfig& c, int layer) {
  nn::RMSNorm first_norm = norm(scope / "input_layernorm", c.width, c);
  auto queries = heads_of(scope / "self_attn", "q", c.heads, c);
  auto keys = heads_of(scope / "self_attn", "k", c.kv_heads, c);
  auto values = heads_of(scope / "self_attn", "v", c.kv_heads, c);
  nn::Linear out(scope / "self_attn.o_proj", c.heads * c.head_width, c.width,
                 {c.output_bias, c.dtype});
  nn::RMSNorm second_norm = norm(scope / "post_attention_layernorm", c.width, c);
  nn::GatedMLP mlp(scope / "mlp", c.width, c.hidden, c.activation, {c.mlp_bias, c.dtype});
  AttentionOptions options{.causal = true};
  if (c.windows.contains(layer))
    options.window = c.windows.at(layer);

  return [=](Tensor x, const nn::Steps& steps) {
    Tensor h = first_norm(x);
    Tensor q = nn::rope(queries(h), steps.positions(), c.rope),
           k = nn::rope(keys(h), steps.positions(), c.rope);
    x = x + out(nn::merge_heads(steps.attend(layer, q, k, values(h), options)));
    return x + mlp(second_norm(x));
  };
}

} // namespace

Decoder::Decoder(const Scope& scope, const DecoderConfig& c)
    : config_(c), tokens_(scope / "model.embed_tokens", c.vocabulary, c.width, {.dtype = c.dtype}),
      norm_(norm(scope / "model.norm", c.width, c)),
      head_(c.tied
                ? tokens_.weight
                : nn::Linear(scope / "lm_head", c.width, c.vocabulary, {false, c.dtype}).weight) {
  if (std::min({c.heads, c.kv_heads, c.head_width}) < 1)
    throw Error("models::Decoder: heads, kv_heads and head_width must all be given");
  for (int layer = 0; layer < c.layers; ++layer)
    blocks_.emplace_back(block(scope / "model.layers" / layer, c, layer));
}

Tensor Decoder::hidden(const Tensor& ids, const nn::Steps& steps) const {
  Tensor x = tokens_(ids);
  for (const auto& apply : blocks_)
    x = apply(x, steps);
  return norm_(x);
}

Tensor Decoder::logits(const Tensor& hidden) const { return matmul(hidden, transpose(head_)); }

nn::KVCacheOptions Decoder::cache_options() const {
  return {.layers = config_.layers,
          .heads = config_.kv_heads,
          .width = config_.head_width,
          .dtype = config_.dtype};
}

} // namespace ingot::models
