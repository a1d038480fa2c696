#include <ingot/init.h>
#include <ingot/models/gpt2.h>

namespace ingot::models {
namespace {

/// A linear layer whose weight is stored [in, out].
auto projection(const Scope& scope, std::int64_t in, std::int64_t out, DType dtype) {
  Variable weight = scope.parameter("weight", dtype, {in, out}, init::normal(0, 0.02));
  Variable bias = scope.parameter("bias", dtype, {out});
  return [=](const Tensor& x) {
    Tensor y = matmul(x, weight);
    return y + cast(bias, y.dtype());
  };
}

auto block(const Scope& scope, const GPT2Config& c, int layer) {
  nn::LayerNorm first_norm(scope / "ln_1", c.width, {.eps = c.eps, .dtype = c.dtype});
  auto qkv = projection(scope / "attn.c_attn", c.width, 3 * c.width, c.dtype);
  auto out = projection(scope / "attn.c_proj", c.width, c.width, c.dtype);
  nn::LayerNorm second_norm(scope / "ln_2", c.width, {.eps = c.eps, .dtype = c.dtype});
  auto up = projection(scope / "mlp.c_fc", c.width, c.hidden, c.dtype);
  auto down = projection(scope / "mlp.c_proj", c.hidden, c.width, c.dtype);
  return [=](Tensor x, const nn::Steps& steps) {
    Tensors heads = split(nn::split_heads(qkv(first_norm(x)), 3 * c.heads), 3, 1);
    x = x + out(nn::merge_heads(steps.attend(layer, heads[0], heads[1], heads[2])));
    return x + down(c.activation(up(second_norm(x))));
  };
}

} // namespace

GPT2::GPT2(const Scope& scope, const GPT2Config& c)
    : config_(c), tokens_(scope / "transformer.wte", c.vocabulary, c.width, {.dtype = c.dtype}),
      positions_(scope / "transformer.wpe", c.positions, c.width, {.dtype = c.dtype}),
      norm_(scope / "transformer.ln_f", c.width, {.eps = c.eps, .dtype = c.dtype}),
      head_(c.tied
                ? tokens_.weight
                : nn::Linear(scope / "lm_head", c.width, c.vocabulary, {false, c.dtype}).weight) {
  if (c.heads < 1 || c.width % c.heads != 0)
    throw Error("models::GPT2: the width must be a multiple of the heads");
  for (int layer = 0; layer < c.layers; ++layer)
    blocks_.emplace_back(block(scope / "transformer.h" / layer, c, layer));
}

Tensor GPT2::hidden(const Tensor& ids, const nn::Steps& steps) const {
  Tensor x = tokens_(ids);
  x = x + positions_(steps.positions());
  for (const auto& apply : blocks_)
    x = apply(x, steps);
  return norm_(x);
}

Tensor GPT2::logits(const Tensor& hidden) const { return matmul(hidden, transpose(head_)); }

nn::KVCacheOptions GPT2::cache_options() const {
  return {.layers = config_.layers,
          .heads = config_.heads,
          .width = config_.width / config_.heads,
          .dtype = config_.dtype};
}

} // namespace ingot::models
