// A training step of a 4-layer GPT of width 256, on 8 sequences of 256 tokens.
#include <ingot/ingot.h>
using namespace ingot;

namespace {

constexpr int batch = 8, length = 256, vocabulary = 1024;
constexpr int layers = 4, width = 256, heads = 4, hidden = 1024;

auto block(const Scope& scope) {
  nn::LayerNorm attention_norm(scope / "attention_norm", width);
  nn::Linear qkv(scope / "qkv", width, 3 * width), out(scope / "out", width, width);
  nn::LayerNorm mlp_norm(scope / "mlp_norm", width);
  nn::Linear up(scope / "up", width, hidden), down(scope / "down", hidden, width);
  return [=](Tensor x) {
    Tensors parts = split(nn::split_heads(qkv(attention_norm(x)), 3 * heads), 3, 1);
    x = x + out(nn::merge_heads(attention(parts[0], parts[1], parts[2], {.causal = true})));
    return x + down(nn::gelu(up(mlp_norm(x))));
  };
}

} // namespace

INGOT_MODULE(gpt, m) {
  nn::Embedding tokens(m / "tokens", vocabulary, width);
  Variable positions = m.parameter("positions", f32, {length, width}, init::normal(0, 1));
  std::vector<std::function<Tensor(Tensor)>> blocks(layers);
  for (int layer = 0; layer < layers; ++layer)
    blocks[layer] = block(m / "blocks" / layer);
  nn::LayerNorm norm(m / "norm", width);
  nn::Linear head(m / "head", width, vocabulary);

  optim::AdamW adam(m / "adam", m.parameters());
  m.entry("train", [&](Entry& e) {
    Tensor x = tokens(e.input("x", i32, {batch, length})) + positions;
    Tensor labels = e.input("label", i32, {batch, length});
    for (const auto& apply : blocks)
      x = apply(x);
    Tensor logits = reshape(head(norm(x)), {batch * length, vocabulary});
    Tensor loss = nn::cross_entropy(logits, reshape(labels, {batch * length}));
    adam.step(loss);
    e.output("loss", loss);
  });
}
