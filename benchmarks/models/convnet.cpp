// A training step of two 3x3 convolutions with pooling, on 128 images of 28x28.
#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(convnet, m) {
  constexpr int batch = 128, side = 28;
  const nn::Sequential net{nn::Conv2d(m / "first", 1, 32, 3, {.padding = 1}),
                           nn::relu,
                           nn::MaxPool2d(2),
                           nn::Conv2d(m / "second", 32, 64, 3, {.padding = 1}),
                           nn::relu,
                           nn::MaxPool2d(2),
                           nn::Flatten(),
                           nn::Linear(m / "out", 64 * (side / 4) * (side / 4), 10)};

  optim::AdamW adam(m / "adam", m.parameters());
  m.entry("train", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 1, side, side});
    Tensor loss = nn::cross_entropy(net(x), e.input("label", i32, {batch}));
    adam.step(loss);
    e.output("loss", loss);
  });
}
