// Gives an imported ResNet-18 a head for Fashion-MNIST, and trains that and the last stage.
#include <ingot/ingot.h>
#include <ingot/onnx.h>
using namespace ingot;

#ifndef RESNET18
#define RESNET18 "build/resnet18.onnx" // from export_resnet18.py
#endif

INGOT_MODULE(finetune, m) {
  Dim batch = m.dim("batch", {.min = 1, .max = 64});
  // The old head is not needed for this output, so its weights are left out.
  OnnxModel resnet(m / "resnet", RESNET18, {.outputs = {"features"}});
  nn::Linear head(m / "head", 512, 10);

  auto classify = [&](Entry& e) {
    Tensor grey = reshape(e.input("x", f32, {batch, 784}), {batch, 1, 28, 28});
    Tensor large = resize((grey - 0.45) / 0.225, {64, 64}, {.mode = ResizeMode::linear});
    return head(resnet(broadcast_to(large, {batch, 3, 64, 64})));
  };
  m.entry("predict", [&](Entry& e) { e.output("probs", softmax(classify(e), -1)); });

  // What the optimizer is not given stays frozen, and gets no gradient.
  optim::AdamW head_adam(m / "head_adam", (m / "head").parameters(), {.lr = 3e-3});
  optim::AdamW stage_adam(m / "stage_adam", (m / "resnet" / "layer4").parameters(), {.lr = 1e-4});
  m.entry("train", [&](Entry& e) {
    Tensor logits = classify(e);
    Tensor loss = nn::cross_entropy(logits, e.input("label", i32, {batch}));
    head_adam.step(loss);
    stage_adam.step(loss);
    e.output("loss", loss);
  });
}
