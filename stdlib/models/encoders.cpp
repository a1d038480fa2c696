#include <ingot/init.h>
#include <ingot/models/encoders.h>
#include <ingot/nn/attention.h>

namespace ingot::models {
namespace {

nn::LayerNorm norm(const Scope& scope, const EncoderConfig& c) {
  return {scope, c.width, {.eps = c.eps, .dtype = c.dtype}};
}

auto self_attention(const Scope& scope, const char* inner, const EncoderConfig& c) {
  auto heads_of = [&](const char* name) {
    nn::Linear project(scope / inner / name, c.width, c.width, {c.qkv_bias, c.dtype});
    return [=](const Tensor& x) { return nn::split_heads(project(x), c.heads); };
  };
  auto queries = heads_of("query"), keys = heads_of("key"), values = heads_of("value");
  nn::Linear out(scope / "output.dense", c.width, c.width, {.dtype = c.dtype});
  return [=](const Tensor& x, std::optional<Tensor> mask) {
    Tensor q = queries(x), k = keys(x);
    return out(nn::merge_heads(attention(q, k, values(x), {.mask = mask})));
  };
}

auto feed_forward(const Scope& scope, const EncoderConfig& c) {
  nn::Linear up(scope / "intermediate.dense", c.width, c.hidden, {.dtype = c.dtype});
  nn::Linear down(scope / "output.dense", c.hidden, c.width, {.dtype = c.dtype});
  return [=](const Tensor& x) { return down(c.activation(up(x))); };
}

} // namespace

Bert::Bert(const Scope& scope, const BertConfig& c)
    : word_embeddings(scope / "embeddings.word_embeddings", c.vocabulary, c.encoder.width,
                      {.dtype = c.encoder.dtype}),
      positions_(scope / "embeddings.position_embeddings", c.positions, c.encoder.width,
                 {.dtype = c.encoder.dtype}),
      token_types_(scope / "embeddings.token_type_embeddings", c.token_types, c.encoder.width,
                   {.dtype = c.encoder.dtype}),
      norm_(norm(scope / "embeddings.LayerNorm", c.encoder)) {
  for (int i = 0; i < c.encoder.layers; ++i) {
    Scope layer = scope / "encoder.layer" / i;
    auto attend = self_attention(layer / "attention", "self", c.encoder);
    auto feed = feed_forward(layer, c.encoder);
    nn::LayerNorm first_norm = norm(layer / "attention.output.LayerNorm", c.encoder);
    nn::LayerNorm second_norm = norm(layer / "output.LayerNorm", c.encoder);
    blocks_.emplace_back([=](Tensor x, const Tensor& mask) {
      x = first_norm(x + attend(x, mask));
      return second_norm(x + feed(x));
    });
  }
}

Tensor Bert::operator()(const Operand& input_ids, const Operand& attention_mask,
                        const Operand& token_type_ids) const {
  CallSite site("models::Bert", input_ids.location());
  Tensor x = word_embeddings(input_ids);
  x = x + token_types_(token_type_ids);
  x = norm_(x + positions_(arange(x.dim(1))));
  Tensor mask = expand_dims(attention_mask != 0, {1, 2});
  for (const auto& block : blocks_)
    x = block(x, mask);
  return x;
}

ViT::ViT(const Scope& scope, const ViTConfig& c)
    : patches_(scope / "embeddings.patch_embeddings.projection", c.channels, c.encoder.width,
               {c.patch_height, c.patch_width},
               {.stride = {c.patch_height, c.patch_width}, .dtype = c.encoder.dtype}),
      class_token_(scope.parameter("embeddings.cls_token", c.encoder.dtype, {1, 1, c.encoder.width},
                                   init::normal(0, 0.02))),
      positions_(scope.parameter(
          "embeddings.position_embeddings", c.encoder.dtype,
          {1, 1 + Dim(c.image_height) / c.patch_height * (Dim(c.image_width) / c.patch_width),
           c.encoder.width},
          init::normal(0, 0.02))),
      norm_(norm(scope / "layernorm", c.encoder)) {
  for (int i = 0; i < c.encoder.layers; ++i) {
    Scope layer = scope / "encoder.layer" / i;
    auto attend = self_attention(layer / "attention", "attention", c.encoder);
    auto feed = feed_forward(layer, c.encoder);
    nn::LayerNorm first_norm = norm(layer / "layernorm_before", c.encoder);
    nn::LayerNorm second_norm = norm(layer / "layernorm_after", c.encoder);
    blocks_.layers.emplace_back([=](Tensor x) {
      x = x + attend(first_norm(x), std::nullopt);
      return x + feed(second_norm(x));
    });
  }
}

Tensor ViT::operator()(const Operand& pixel_values) const {
  CallSite site("models::ViT", pixel_values.location());
  Tensor patches = transpose(nn::Flatten(2)(patches_(pixel_values)), {0, 2, 1});
  Tensor first = broadcast_to(class_token_, {patches.dim(0), 1, patches.dim(2)});
  return norm_(blocks_(concatenate({first, patches}, 1) + positions_));
}

Tensor first_step(const Operand& hidden) {
  CallSite site("models::first_step", hidden.location());
  return squeeze(slice(hidden, 1, {0, 1}), 1);
}

} // namespace ingot::models
