// The whole models that the GPU bundle runs, and whose kernels the tests assemble.
#pragma once

#include <ingot/ingot.h>
#include <ingot/models.h>

namespace ingot::testing {

inline Module gpt2(DType dtype) {
  Module m("gpt2");
  models::add_generation_entries(m, models::GPT2(m, {.dtype = dtype}), 1024);
  return m;
}

inline Module minilm(DType dtype) {
  Module m("minilm");
  Shape shape{m.dim("batch", {.min = 1, .max = 64}), m.dim("seq", {.min = 1, .max = 512})};
  models::Bert bert(m, {.encoder = {.width = 384, .hidden = 1536, .layers = 6, .dtype = dtype}});
  m.entry("main", [&](Entry& e) {
    Tensor ids = e.input("ids", i64, shape), mask = e.input("mask", i64, shape);
    e.output("hidden", cast(bert(ids, mask, zeros(i64, shape)), f32));
  });
  return m;
}

inline Module resnet50(DType dtype) {
  Module m("resnet50");
  Dim batch = m.dim("batch", {.min = 1, .max = 64});
  models::ResNet features(m, {.dtype = dtype});
  nn::Linear head(m / "head", 2048, 1000, {.dtype = dtype});
  m.entry("main", [&](Entry& e) {
    Tensor images = cast(e.input("images", f32, {batch, 3, 224, 224}), dtype);
    e.output("logits", cast(head(mean(features(images), {2, 3})), f32));
  });
  return m;
}

/// A step of AdamW on a GPT with 4 layers of width 256.
inline Module training(DType dtype) {
  Module m("training");
  Shape shape{m.dim("batch", {.min = 1, .max = 32}), 256};
  models::GPT2 gpt(m, {.vocabulary = 8192,
                       .positions = 256,
                       .width = 256,
                       .hidden = 1024,
                       .layers = 4,
                       .heads = 4,
                       .dtype = dtype});
  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 1e-3});
  m.entry("main", [&](Entry& e) {
    Tensor logits = reshape(gpt(e.input("ids", i64, shape)), {-1, 8192});
    Tensor loss = nn::cross_entropy(logits, reshape(e.input("labels", i64, shape), {-1}));
    adam.step(loss);
    e.output("loss", loss);
  });
  return m;
}

struct WholeModel {
  const char* name;
  Module (*build)(DType);
  DType dtype;
};

inline constexpr WholeModel whole_models[] = {
    {"gpt2_f32", gpt2, f32},         {"gpt2_bf16", gpt2, bf16},
    {"minilm_f32", minilm, f32},     {"minilm_bf16", minilm, bf16},
    {"resnet50_f32", resnet50, f32}, {"resnet50_bf16", resnet50, bf16},
    {"training_f32", training, f32}};

} // namespace ingot::testing
