// Causal self-attention over LENGTH tokens, with its projections. With TRAINING, a step of AdamW.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef LENGTH
#define LENGTH 512
#endif
#ifndef TRAINING
#define TRAINING 0
#endif

INGOT_MODULE(self_attention, m) {
  constexpr int width = 256, heads = 4;
  nn::Linear qkv(m / "qkv", width, 3 * width), out(m / "out", width, width);
  auto layer = [&](Entry& e) {
    Tensor x = e.input("x", f32, {1, LENGTH, width});
    Tensors parts = split(nn::split_heads(qkv(x), 3 * heads), 3, 1);
    return out(nn::merge_heads(attention(parts[0], parts[1], parts[2], {.causal = true})));
  };

  if constexpr (TRAINING) {
    optim::AdamW adam(m / "adam", m.parameters());
    m.entry("main", [&](Entry& e) {
      Tensor loss = mean(pow(layer(e), 2.0));
      adam.step(loss);
      e.output("loss", loss);
    });
  } else {
    m.entry("main", [&](Entry& e) { e.output("y", layer(e)); });
  }
}
