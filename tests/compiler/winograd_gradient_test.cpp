// The shapes at which a weight's gradient takes each path of Winograd's algorithm. They are too
// large for the op harness, which would differentiate them again.
#include "tests/support/backends.h"

#include <algorithm>

namespace ingot::testing {
namespace {

struct Layer {
  int inputs, outputs, height, width;
  int padding = 1, groups = 1;
  bool only_top_row = false; // has a gradient
};

/// Both operands are temporaries, whose layout is free.
void add_weight_gradient(Module& module, const Layer& layer, const Dim& images) {
  module.entry("main", [&](Entry& e) {
    auto weight = [&](const char* name, int outputs, int inputs, int side) {
      return module.parameter(name, f32, {outputs, inputs, side, side}, init::uniform(-0.5, 0.5));
    };
    Tensor x = e.input("x", f32, {images, 2, layer.height, layer.width});
    Variable w = weight("w", layer.outputs, layer.inputs / layer.groups, 3);
    Tensor y = conv(conv(x, weight("u", layer.inputs, 2, 1)), w,
                    {.padding = layer.padding, .groups = layer.groups});
    Tensor dy = conv(x, weight("v", layer.outputs, 2, 3), {.padding = layer.padding});
    if (layer.only_top_row)
      dy = where(reshape(arange(layer.height), {layer.height, 1}) == 0, dy, 0.0);
    e.output("dw", grad(sum(y * dy), w));
  });
}

void expect_winograd(const Module& module) {
  for (const char* target : {"x86-64-v2", "x86-64-v3", "x86-64-v4", "aarch64"})
    EXPECT_NE(
        compiler::print_stage(module, "vector", {.target = target}).find(".winograd_gradient."),
        std::string::npos)
        << target;
}

void expect_right(const Layer& layer, int fewest_images, const std::vector<int>& batches) {
  Module module("m");
  add_weight_gradient(module, layer,
                      module.dim("images", {.min = fewest_images, .max = batches.back()}));
  expect_winograd(module);

  Random random(3);
  std::vector<std::pair<Arrays, Array>> calls;
  for (int images : batches) {
    Arrays inputs{{"x", random_array(random, f32, {images, 2, layer.height, layer.width}, -1, 1)}};
    calls.emplace_back(inputs, Interpreter(module).call("main", inputs).at("dw"));
  }
  for (const Backend& backend : backends()) {
    runtime::Weights weights = backend.compile(module).load();
    runtime::Context one(weights, {.threads = 1}), three(weights, {.threads = 3});
    for (const auto& [inputs, expected] : calls) {
      Array actual = call_guarded(one, "main", inputs).at("dw");
      EXPECT_TRUE(agree(actual, expected, Accuracy::combined)) << backend.name;
      EXPECT_TRUE(agree(call_guarded(three, "main", inputs).at("dw"), actual, Accuracy::exact))
          << backend.name;
    }
  }
}

TEST(WinogradGradient, NoImageOnePieceAndSeveral) { expect_right({16, 32, 15, 14}, 0, {0, 1, 9}); }

TEST(WinogradGradient, RaggedBlocksOfChannels) { expect_right({83, 77, 7, 8}, 2, {2}); }

TEST(WinogradGradient, SmallTilesWithoutPadding) { expect_right({64, 64, 4, 4, 0}, 17, {17}); }

TEST(WinogradGradient, GroupsInPieces) { expect_right({32, 64, 16, 16, 1, 2}, 8, {8}); }

// The top taps meet only padding. Adam would scale their rounding errors up to steps.
TEST(WinogradGradient, KeepsNearlyAllZeros) {
  Module module("m");
  add_weight_gradient(module, {32, 32, 16, 16, 1, 1, true}, 8);
  expect_winograd(module);

  Random random(3);
  Arrays inputs{{"x", random_array(random, f32, {8, 2, 16, 16}, -1, 1)}};
  Array expected = Interpreter(module).call("main", inputs).at("dw");
  const std::vector<double> exact = elements(expected);
  const auto zeros = std::ranges::count(exact, 0.0);
  ASSERT_EQ(zeros, 32 * 32 * 3);
  for (const Backend& backend : backends()) {
    runtime::Weights weights = backend.compile(module).load();
    runtime::Context context(weights);
    Array actual = call_guarded(context, "main", inputs).at("dw");
    EXPECT_TRUE(agree(actual, expected, Accuracy::combined)) << backend.name;
    int lost = 0;
    for (std::int64_t i = 0; i < actual.size(); ++i)
      lost += exact[i] == 0 && element(actual, i) != 0 ? 1 : 0;
    EXPECT_LE(lost, zeros / 100) << backend.name;
  }
}

} // namespace
} // namespace ingot::testing
