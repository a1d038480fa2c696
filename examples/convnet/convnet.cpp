// A convolutional classifier for Fashion-MNIST, with the entry points that `ingot train` calls.
#include <ingot/models.h>
using namespace ingot;

INGOT_MODULE(convnet, m) {
  constexpr int classes = 10;
  Dim batch = m.dim("batch", {.max = 1024});
  models::ConvNet net(m, {.widths = {16, 32}, .hidden = {128}, .classes = classes});
  auto logits_of = [&](Entry& e, nn::Mode mode) {
    Tensor pixels = e.input("x", f32, {batch, 1, 28, 28}); // from 0 to 1
    return net((pixels - 0.286) / 0.353, mode); // the training set's mean and standard deviation
  };

  constexpr int steps = 4 * 469; // 4 epochs of 60,000 images, in batches of 128
  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 6e-3, .schedule = optim::one_cycle(steps)});
  optim::DataParallel optimizer(m, adam, batch); // for mpirun; it also runs alone
  m.entry("train", [&](Entry& e) {
    Tensor logits = logits_of(e, nn::Mode::training), label = e.input("label", i32, {batch});
    Tensor loss = nn::cross_entropy(logits, label, {.label_smoothing = 0.1});
    optimizer.step(loss);
    e.output("loss", loss);
    e.output("accuracy", metrics::accuracy(logits, label));
  });

  m.entry("evaluate", [&](Entry& e) {
    Tensor logits = logits_of(e, nn::Mode::inference), label = e.input("label", i32, {batch});
    e.output("loss", nn::cross_entropy(logits, label));
    e.output("accuracy", metrics::accuracy(logits, label));
    e.output("confusion", metrics::confusion_matrix(logits, label, classes));
  });

  // F1 is no mean over batches, so it comes from the sum of their matrices.
  m.entry("summarize", [&](Entry& e) {
    Tensor confusion = e.input("confusion", i64, {classes, classes});
    e.output("f1", metrics::f1(confusion, {.average = metrics::Average::macro}));
  });

  m.entry("predict",
          [&](Entry& e) { e.output("probs", softmax(logits_of(e, nn::Mode::inference))); });
}
