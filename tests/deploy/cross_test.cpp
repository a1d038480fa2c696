// Whole networks on other architectures.
#include "tests/compiler/cross/emulator.h"

#include <gmock/gmock.h>
#include <ingot/models/resnet.h>

#include <regex>
#include <sstream>

namespace ingot::testing {
namespace {

/// The interpreter needs a minute for 224 pixels a side, and qemu a quarter of that.
constexpr int64_t side = 64;

Module resnet18() {
  Module m("resnet18");
  const models::ResNet body(
      m / "resnet", {.widths = {64, 128, 256, 512}, .depths = {2, 2, 2, 2}, .bottleneck = false});
  const nn::Linear head(m / "head", 512, 1000);
  m.entry("main", [&](Entry& e) {
    const Tensor features = body(e.input("image", f32, {1, 3, side, side}));
    e.output("features", features);
    e.output("logits", head(mean(features, {2, 3})));
  });
  return m;
}

void expect_agreement(const Module& module, const std::string& target, const Arrays& inputs,
                      const CompileOptions& options = {}) {
  const Arrays expected = Interpreter(module).call("main", inputs);
  const Arrays outputs =
      run_emulated(module, compiler::find_target(target), {{"main", inputs, expected}}, options)[0];
  for (const auto& [name, value] : expected)
    EXPECT_TRUE(agree(outputs.at(name), value, Accuracy::combined)) << name;
}

TEST(Cross, ResNet18RunsOnArm) {
  if (const std::string absence = why_not_emulated("aarch64"); !absence.empty())
    GTEST_SKIP() << absence;
  Random random(1);
  // Large enough that the features are too, after 17 layers of random weights.
  expect_agreement(resnet18(), "aarch64",
                   {{"image", random_array(random, f32, {1, 3, side, side}, -1000, 1000)}},
                   {.embed_weights = true});
}

/// The instructions of each loop that has no other inside it, by its label.
std::map<std::string, std::vector<std::string>> inner_loops(const std::string& assembly) {
  std::map<std::string, std::vector<std::string>> loops;
  std::string label;
  std::vector<std::string> block;
  std::istringstream lines(assembly);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(".LBB")) {
      label = line.substr(0, line.find(':'));
      block.clear();
    } else if (!label.empty() && line.starts_with('\t')) {
      block.push_back(line);
      if (line.ends_with(label))
        loops[label] = block;
    }
  }
  return loops;
}

TEST(Cross, ResNet18MultipliesOnlyWithNeonInItsInnerLoops) {
  const std::regex vector_sum(R"(\tfmla\tv\d+\.4s.*)"), scalar(R"(\t(fmadd|fmul)\ts\d+.*)");
  const std::regex across_lanes(R"(\tfaddp\ts\d+.*)");
  size_t most_vector_sums = 0;
  for (const auto& [label, instructions] :
       inner_loops(compiler::print_stage(resnet18(), "asm", {.target = "aarch64"}))) {
    auto count = [&](const std::regex& kind) -> size_t {
      return std::ranges::count_if(instructions,
                                   [&](const auto& line) { return std::regex_match(line, kind); });
    };
    // A mean scales its row's sum once, after it has added the lanes.
    EXPECT_LE(count(scalar), count(across_lanes)) << label;
    most_vector_sums = std::max(most_vector_sums, count(vector_sum));
  }
  EXPECT_GE(most_vector_sums, 6 * 4) << "a product's tile has 6 rows of 4 vectors";
}

TEST(Cross, QuantisedWeightsAndCachesRunInWebAssembly) {
  if (const std::string absence = why_not_emulated("wasm32"); !absence.empty())
    GTEST_SKIP() << absence;
  Module m("blocks");
  const nn::Linear layer(m / "layer", 64, 24);
  const Variable total = m.cache("total", f32, {3, 24});
  m.entry("main", [&](Entry& e) {
    total.assign(total.value() + layer(e.input("x", f32, {3, 64})));
    e.output("y", total.value());
  });
  quantize(m, Storage::q4_0);
  // Each block of them is held exactly by 8 bits and a scale of 1.
  Random random(1);
  Array x = random_array(random, i32, {3, 64}, -126, 126);
  for (int64_t block = 0; block < x.size(); block += 32)
    set_element(x, block, 127);
  expect_agreement(m, "wasm32", {{"x", make_array(f32, x.shape(), elements(x))}});
}

TEST(Cross, WebAssemblyUsesSimd) {
  Module m("product");
  const nn::Linear layer(m / "layer", 64, 64);
  m.entry("main", [&](Entry& e) { e.output("y", layer(e.input("x", f32, {12, 64}))); });
  const std::string assembly = compiler::print_stage(m, "asm", {.target = "wasm32"});
  EXPECT_THAT(assembly, ::testing::HasSubstr("f32x4.mul"));
  EXPECT_THAT(assembly, ::testing::Not(::testing::HasSubstr("f32.mul")));
}

} // namespace
} // namespace ingot::testing
