// Weights inside an object, and objects with several variants, as a program sees them.
#include "tests/runtime/support.h"
#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

using runtime::Context;
using runtime::Weights;

/// It has packed, reordered, quantised, trained and empty parameters, and state that is only read.
Module mixture() {
  Module m("mixture");
  const nn::Conv2d convolution(m / "convolution", 16, 32, 3);
  const nn::Linear fixed(m / "fixed", 32, 70), trained(m / "trained", 70, 5);
  const Variable table = m.parameter("table", f32, {6, 32}, init::normal());
  table.store_as(Storage::q4_0);
  const Variable empty = m.parameter("empty", f32, {0}),
                 scale = m.state("scale", f32, {}, init::constant(1));
  auto net = [&](Entry& e) {
    const Tensor features = mean(convolution(e.input("x", f32, {6, 16, 5, 5})), {2, 3});
    return trained(fixed(features + table.value())) * scale.value() + sum(empty.value());
  };
  m.entry("predict", [&](Entry& e) { e.output("y", net(e)); });
  optim::SGD descent(m / "sgd", (m / "trained").parameters(), {.lr = 0.1});
  m.entry("train", [&](Entry& e) {
    const Tensor loss = mean(square(net(e)));
    descent.step(loss);
    e.output("loss", loss);
  });
  return m;
}

class Embedding : public ::testing::Test {
protected:
  void expect_to_follow_the_interpreter(const Weights& weights) {
    Context context(weights);
    for (const char* entry : {"predict", "train", "predict"})
      for (const auto& [name, value] : interpreter.call(entry, inputs))
        EXPECT_TRUE(agree(context.call(entry, inputs).at(name), value, Accuracy::combined))
            << entry;
  }

  Module module = mixture();
  Interpreter interpreter{module};
  Random random{1};
  Arrays inputs{{"x", random_array(random, f32, {6, 16, 5, 5}, -1, 1)}};
};

TEST_F(Embedding, GivesWhatAFileWouldWithoutCopyingFixedParameters) {
  const Weights embedded = compile(module, {.embed_weights = true}).load();
  const Weights loaded = compile(module).load();
  for (const runtime::TensorInfo& variable : loaded.model().variables())
    EXPECT_TRUE(agree(embedded.get(variable.name), loaded.get(variable.name), Accuracy::exact))
        << variable.name;
  uint64_t with = 0, without = 0;
  ASSERT_OK(ingot_weights_bytes(embedded.model().get(), &with));
  ASSERT_OK(ingot_weights_bytes(loaded.model().get(), &without));
  EXPECT_GE(without - with, (16 * 32 * 9 + 32 * 70) * sizeof(float));
  expect_to_follow_the_interpreter(embedded);
}

TEST_F(Embedding, LetsEachSetOfWeightsTakeOtherValues) {
  const Weights first = compile(module, {.embed_weights = true}).load();
  Weights changed(first.model()), other = compile(module, {.seed = 1}).load();
  Context context(changed);
  const Array before = context.call("predict", inputs).at("y");

  changed.set("fixed.weight", other.get("fixed.weight"));
  EXPECT_FALSE(agree(context.call("predict", inputs).at("y"), before, Accuracy::combined));
  changed.set("fixed.weight", first.get("fixed.weight"));
  EXPECT_TRUE(agree(context.call("predict", inputs).at("y"), before, Accuracy::exact));

  const runtime::test::TemporaryFolder folder;
  other.save(folder / "other.safetensors");
  Weights reloaded(first.model());
  reloaded.load(folder / "other.safetensors");
  EXPECT_TRUE(agree(Context(reloaded).call("predict", inputs).at("y"),
                    Context(other).call("predict", inputs).at("y"), Accuracy::exact));
  expect_to_follow_the_interpreter(first);
}

TEST_F(Embedding, InTheCallersMemoryKeepsFixedParametersFixed) {
  const Weights model = compile(module, {.embed_weights = true}).load();
  const runtime::test::TemporaryFolder folder;
  compile(module, {.seed = 1}).load().save(folder / "other.safetensors");

  ingot_weights_options options = INGOT_INIT(ingot_weights_options);
  ASSERT_OK(ingot_weights_bytes(model.model().get(), &options.memory_bytes));
  std::vector<char> memory(options.memory_bytes);
  options.memory = memory.data();
  ingot_weights* weights = nullptr;
  ASSERT_OK(ingot_weights_create(model.model().get(), &options, &weights));
  EXPECT_FAILS(ingot_weights_load(weights, (folder / "other.safetensors").c_str()),
               INGOT_UNSUPPORTED, "is embedded in model 'mixture'");
  Array bias(f32, {5}), scale(f32, {});
  const ingot_tensor bias_view = bias.tensor(), scale_view = scale.tensor();
  ASSERT_OK(ingot_weights_get(weights, "trained.bias", &bias_view));
  EXPECT_TRUE(agree(bias, model.get("trained.bias"), Accuracy::exact));
  EXPECT_OK(ingot_weights_set(weights, "scale", &scale_view));
  ingot_weights_destroy(weights);
}

TEST_F(Embedding, ServesSeveralVariants) {
  const std::string all =
      compiler::find_target("aarch64").is_native() ? "aarch64,aarch64-dotprod" : "x86-64";
  const Weights weights = compile(module, {.target = all, .embed_weights = true}).load();
  EXPECT_EQ(weights.model().target(), compiler::find_target("host").name);
  expect_to_follow_the_interpreter(weights);
}

TEST_F(Embedding, ServesAGpuButNotInRealTime) {
  if (!INGOT_WITH_HALIDE)
    GTEST_SKIP() << "Ingot was built without Halide";
  Module m("scaled");
  const Variable w = m.parameter("w", f32, {5}, init::normal());
  m.entry("main", [&](Entry& e) { e.output("y", w.value() * 2); });
  const Weights weights = compile(m, {.target = "opencl", .embed_weights = true}).load();
  EXPECT_TRUE(agree(Context(weights).call("main", {}).at("y"),
                    Interpreter(m).call("main", {}).at("y"), Accuracy::exact));
  EXPECT_ERROR(Context(weights, {.real_time = true}),
               "cannot run in real time: it waits for a GPU");
}

TEST(EmbeddingLimit, IsFoundBeforeAnyWeightIsMade) {
  Module m("large");
  const Variable w = m.parameter("w", f32, {100'000, 100'000});
  m.entry("main", [&](Entry& e) { e.output("y", sum(w.value())); });
  EXPECT_ERROR(compile(m, {.embed_weights = true}),
               "the weights have 40000 MB, but an object can embed only 1500 MB");
}

} // namespace
} // namespace ingot::testing
