// The models that the trainer's tests train.
#include <ingot/ingot.h>
using namespace ingot;

/// Sorts points into three classes, with dropout and AdamW.
INGOT_MODULE(classifier, m) {
  Dim batch = m.dim("batch", {.max = 256});
  nn::Linear hidden(m / "hidden", 4, 32), out(m / "out", 32, 3);
  nn::Dropout dropout(m / "dropout", 0.2);
  auto logits = [&](Entry& e, nn::Mode mode) {
    return out(dropout(relu(hidden(e.input("x", f32, {batch, 4}))), mode));
  };

  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 1e-2});
  m.entry("train", [&](Entry& e) {
    Tensor scores = logits(e, nn::Mode::training);
    Tensor loss = nn::cross_entropy(scores, e.input("label", i32, {batch}));
    adam.step(loss);
    e.output("loss", loss);
  });
  m.entry("evaluate", [&](Entry& e) {
    Tensor scores = logits(e, nn::Mode::inference), label = e.input("label", i32, {batch});
    e.output("loss", nn::cross_entropy(scores, label));
    e.output("accuracy", mean(cast(cast(argmax(scores, -1), i32) == label, f32)));
  });
}

/// Its metrics are plain arithmetic on its data, so a test knows what they must be. Each step adds
/// `fake.lr` to `walked`, and each validation halves `fake.lr`.
INGOT_MODULE(probe, m) {
  Dim batch = m.dim("batch", {.min = 2, .max = 64});
  Variable walked = m.state("walked", f32, {}), lr = m.state("fake.lr", f32, {}, init::constant(1));
  Variable skipped = m.state("fake.skipped_steps", i64, {});

  m.entry("train", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch});
    walked.assign(walked + lr);
    skipped.assign(skipped + cast(isnan(mean(x)), i64));
    e.output("loss", mean(x));
    e.output("=a<b, \"c\"", max(x));
    e.output("doubled", x * 2);
  });
  m.entry("evaluate", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch});
    e.output("loss", mean(x));
    e.output("distance", abs(walked - 7));
    e.output("moments", stack({sum(x), sum(x * x)}, 0));
    e.output("doubled", x * 2);
  });
  m.entry("summarize", [&](Entry& e) {
    e.output("total", sum(e.input("moments", f32, {2})));
    e.output("negated", -e.input("loss", f32, {}));
    lr.assign(lr / 2);
  });
}

/// Predicts each token from the one before it.
INGOT_MODULE(bigram, m) {
  Dim batch = m.dim("batch", {.max = 16}), seq = m.dim("seq", {.min = 1, .max = 32});
  nn::Embedding table(m / "table", 8, 8);
  optim::AdamW adam(m / "adam", m.parameters());
  m.entry("train", [&](Entry& e) {
    Tensor scores = reshape(table(e.input("tokens", i32, {batch, seq})), {batch * seq, 8});
    Tensor next = reshape(e.input("next", i64, {batch, seq}), {batch * seq});
    Tensor loss = nn::cross_entropy(scores, next);
    adam.step(loss);
    e.output("loss", loss);
  });
}

/// A label of -1 is ignored. Where `x` is 0, the loss is finite but its gradient is NaN.
INGOT_MODULE(masked, m) {
  Dim batch = m.dim("batch", {.max = 8});
  Variable w = m.parameter("w", f32, {2}, init::constant(1));
  optim::SGD sgd(m / "sgd", {w}, {.lr = 0});
  for (const std::string name : {"train", "evaluate"}) {
    m.entry(name, [&](Entry& e) {
      Tensor x = e.input("x", f32, {batch}),
             label = e.input(name == "train" ? "label" : "truth", i32, {batch});
      Tensor logits = sqrt(square(expand_dims(x, 1) * w)) * constant<float>({2}, {0, 1});
      Tensor loss = nn::cross_entropy(logits, label, {.ignore_index = -1});
      if (name == "train")
        sgd.step(loss);
      e.output("loss", loss);
      e.output("weight", sum(cast(label != -1, i64)));
    });
  }
}
