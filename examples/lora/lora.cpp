// Fine-tunes GPT-2 with LoRA. docs/lora.md has the commands.
#include <ingot/ingot.h>
#include <ingot/pretrained.h>
using namespace ingot;

#ifndef GPT2_PATH
#define GPT2_PATH "build/models/openai-community/gpt2" // from scripts/models; or a .gguf file
#endif

INGOT_MODULE(lora, m) {
  PretrainedLanguageModel gpt2(m / "model", GPT2_PATH);
  nn::LoRA lora(m / "lora", nn::weights_of(m / "model", {"c_attn", "c_proj", "c_fc"}),
                {.rank = 8, .alpha = 16, .dropout = 0.05, .fan_in_fan_out = true});
  optim::AdamW adam(m / "adam", lora.parameters(), {.lr = 1e-3});

  Dim batch = m.dim("batch", {.min = 1, .max = 16});
  Dim seq = m.dim("seq", {.min = 1, .max = gpt2.positions()});
  auto logits = [&](Entry& e) { return gpt2(e.input("tokens", i32, {batch, seq})); };
  auto loss_of = [&](Entry& e) {
    Tensor rows = reshape(logits(e), {batch * seq, gpt2.vocabulary_size()});
    return nn::cross_entropy(rows, reshape(e.input("targets", i32, {batch, seq}), {batch * seq}));
  };

  m.entry("train", [&](Entry& e) {
    Tensor loss = lora.with_dropout([&] { return loss_of(e); });
    adam.step(loss);
    e.output("loss", loss);
  });
  m.entry("evaluate", [&](Entry& e) { e.output("loss", loss_of(e)); });
  m.entry("predict", [&](Entry& e) { e.output("logits", logits(e)); });
  m.entry("merged", [&](Entry& e) { nn::output_variables(e, m / "model"); });
}
