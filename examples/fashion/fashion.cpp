// A classifier for Fashion-MNIST, with one entry point that predicts and one that trains.
// clang-format off
#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(fashion, m) {
  Dim batch = m.dim("batch", {.max = 1024});
  nn::Linear hidden(m / "hidden", 784, 256), out(m / "out", 256, 10);  // hidden.weight, hidden.bias, ...
  auto net = [&](Tensor x) { return out(relu(hidden(x))); };

  m.entry("predict", [&](Entry& e) {
    e.output("probs", softmax(net(e.input("x", f32, {batch, 784})), -1));
  });

  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 1e-3});
  m.entry("train", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 784});
    Tensor loss = nn::cross_entropy(net(x), e.input("label", i32, {batch}));
    adam.step(loss);
    e.output("loss", loss);
  });
}
