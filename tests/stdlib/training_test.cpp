// Linear, cross_entropy and AdamW against PyTorch's results, which data/record.py records.
#include "tests/support/backends.h"

#include <cmath>

namespace ingot::testing {
namespace {

std::filesystem::path data(const char* name) {
  return std::filesystem::path(INGOT_TEST_DATA) / name;
}

Module classifier() {
  Module m("classifier");
  Dim batch = m.dim("batch", {.max = 64});
  nn::Linear hidden(m / "hidden", 7, 19), out(m / "out", 19, 5);
  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 0.02});
  m.entry("train", [&](Entry& e) {
    Tensor logits = out(relu(hidden(e.input("x", f32, {batch, 7}))));
    Tensor loss = nn::cross_entropy(logits, e.input("label", i64, {batch}));
    adam.step(loss);
    e.output("loss", loss);
  });
  return m;
}

TEST(Training, FollowsPyTorch) {
  Array x = Array::load_npy(data("x.npy")), labels = Array::load_npy(data("labels.npy"));
  Array losses = Array::load_npy(data("losses.npy"));
  for (const Backend& backend : backends()) {
    SCOPED_TRACE(backend.name);
    CompiledModule compiled = backend.compile(classifier());
    runtime::Weights weights = compiled.load(), expected = compiled.load();
    weights.load(data("before.safetensors"));
    expected.load(data("after.safetensors"));
    runtime::Context context(weights, {.threads = 2});
    for (int64_t step = 0; step < losses.size(); ++step) {
      if (step == losses.size() / 2)
        weights.set("adam.lr", make_array(f32, {}, {0.005}));
      Arrays outputs = context.call("train", {{"x", row(x, step)}, {"label", row(labels, step)}});
      EXPECT_TRUE(agree(outputs.at("loss"), row(losses, step), Accuracy::combined))
          << "step " << step;
    }
    for (const char* name : {"hidden.weight", "hidden.bias", "out.weight", "out.bias"})
      EXPECT_TRUE(agree(weights.get(name), expected.get(name), Accuracy::combined)) << name;
    EXPECT_EQ(element(weights.get("adam.step"), 0), losses.size());
  }
}

TEST(Training, LeavesParametersThatTheLossDoesNotUse) {
  Module m("partial");
  Variable used = m.parameter("used", f32, {3}, init::constant(1));
  m.parameter("unused", f32, {3}, init::constant(1));
  optim::AdamW adam(m / "adam", m.parameters());
  m.entry("train", [&](Entry&) { adam.step(sum(used)); });
  runtime::Weights weights = compile(m).load();
  runtime::Context(weights).call("train", {});
  EXPECT_NEAR(element(weights.get("used"), 0), 1 - 1e-3 * 1e-2 - 1e-3, 1e-6);
  EXPECT_EQ(element(weights.get("unused"), 0), 1);
}

TEST(Linear, StartsUniformWithinPyTorchsBoundAndFollowsTheSeed) {
  Module m("layers");
  nn::Linear first(m / "first", 100, 400), second(m / "second", 100, 400);
  auto weight = [&](const nn::Linear& layer, uint64_t seed) {
    return elements(compile(m, {.seed = seed}).load().get(layer.weight.name()));
  };
  std::vector<double> values = weight(first, 0);
  double total = 0, squares = 0;
  for (double value : values) {
    ASSERT_LE(std::abs(value), 0.1 + 1e-8);
    total += value;
    squares += value * value;
  }
  // Four standard errors of the mean and of the variance, which is 0.1^2 / 3.
  EXPECT_NEAR(total / 40'000, 0, 1.2e-3);
  EXPECT_NEAR(squares / 40'000, 0.01 / 3, 6e-5);
  EXPECT_EQ(values, weight(first, 0));
  EXPECT_NE(values, weight(first, 1));
  EXPECT_NE(values, weight(second, 0));
}

} // namespace
} // namespace ingot::testing
