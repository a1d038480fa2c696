#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(spring, m) {
  Dim batch = m.dim("batch", {.max = 64});
  nn::Linear line(m / "line", 1, 1);

  m.entry("predict", [&](Entry& e) { e.output("length", line(e.input("load", f32, {batch, 1}))); });

  optim::SGD sgd(m / "sgd", m.parameters(), {.lr = 0.1, .momentum = 0.7});
  m.entry("train", [&](Entry& e) {
    Tensor load = e.input("load", f32, {batch, 1});
    Tensor loss = nn::mse_loss(line(load), e.input("length", f32, {batch, 1}));
    sgd.step(loss);
    e.output("loss", loss);
  });
}
