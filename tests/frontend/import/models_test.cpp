// Imported models against what Transformers gives, which data/record.py records.
#include "tests/support/gpu.h"
#include "tests/tools/programs.h"

#include <ingot/compiler.h>
#include <ingot/generate.hpp>
#include <ingot/import.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ingot::runtime::test {
namespace {

using ingot::testing::Accuracy;
using ingot::testing::agree;
using nlohmann::json;
using Tokens = std::vector<std::int32_t>;

const fs::path tiny_models = INGOT_TINY_MODELS;

Weights load(const fs::path& folder, const ImportOptions& options = {}) {
  const ImportedModel model = import_hugging_face(folder, options);
  return compile(model.module, {.weights = model.weights}).load();
}

Tokens greedy(Generator& generator, const Tokens& prompt, std::size_t count) {
  generator.start(prompt, {.ignore_end_tokens = true});
  Tokens tokens;
  while (tokens.size() < count)
    tokens.push_back(generator.next().token);
  return tokens;
}

std::string test_name(const ::testing::TestParamInfo<const char*>& info) {
  std::string name = fs::path(info.param).filename();
  std::ranges::replace(name, '-', '_');
  return name;
}

class Tiny : public ::testing::TestWithParam<const char*> {};

TEST_P(Tiny, MatchesTransformers) {
  const fs::path folder = tiny_models / GetParam();
  Arrays expected = ingot::testing::load_arrays(folder / "expected.safetensors");
  ImportOptions options;
  if (folder.filename().string().starts_with("resnet"))
    options.dims = {{"height", {1, 40}}, {"width", {1, 40}}};
  const Weights weights = load(folder, options);

  Arrays inputs;
  for (const TensorInfo& input : weights.model().entries()[0].inputs)
    inputs.insert(expected.extract(input.name));
  Arrays outputs = Context(weights).call("main", inputs);
  const auto continuation = expected.extract("greedy");
  for (const auto& [name, value] : expected)
    EXPECT_TRUE(agree(outputs[name], value, Accuracy::combined)) << name;
  if (!continuation)
    return;

  // In pieces of 8, then from the cache, and then from further back in it.
  const std::span<const std::int32_t> all = continuation.mapped().values<std::int32_t>();
  Generator generator(Context(weights, {.limits = {{"seq", 8}}}), std::nullopt);
  for (const int start : {21, 30, 23})
    EXPECT_EQ(greedy(generator, {all.begin(), all.begin() + start}, all.size() - start),
              Tokens(all.begin() + start, all.end()));
}

INSTANTIATE_TEST_SUITE_P(Models, Tiny,
                         ::testing::Values("gpt2", "llama", "mistral", "qwen2", "qwen3",
                                           "bert_Model", "bert_ForMaskedLM",
                                           "bert_ForSequenceClassification",
                                           "bert_ForTokenClassification", "vit_Model",
                                           "vit_ForImageClassification", "resnet_Model",
                                           "resnet_ForImageClassification"),
                         test_name);

TEST(TinyModels, ReadTheirPromptAgainAfterTheWeightsChange) {
  Weights weights = load(tiny_models / "gpt2");
  Generator generator{Context(weights), std::nullopt}, fresh{Context(weights), std::nullopt};
  const Tokens prompt{1, 2, 3, 4, 5, 6, 7, 8}, before = greedy(generator, prompt, 16);
  const std::string name = "transformer.h.0.attn.c_attn.weight";
  Array changed = weights.get(name);
  for (float& value : changed.values<float>())
    value *= -3;
  weights.set(name, changed);
  const Tokens after = greedy(fresh, prompt, 16);
  EXPECT_NE(after, before);
  EXPECT_EQ(greedy(generator, prompt, 16), after);
}

TEST(TinyModels, ComputeInHalves) {
  const Arrays expected = ingot::testing::load_arrays(tiny_models / "llama/expected.safetensors");
  const Weights weights = load(tiny_models / "llama", {.dtype = f16});
  EXPECT_EQ(weights.get("lm_head.weight").dtype(), f16);
  const Array logits =
      Context(weights).call("main", {{"input_ids", expected.at("input_ids")}}).at("logits");
  auto as_halves = [](const Array& x) {
    return ingot::testing::make_array(f16, x.shape(), ingot::testing::elements(x));
  };
  EXPECT_TRUE(agree(as_halves(logits), as_halves(expected.at("logits")), Accuracy::combined));
}

class Real : public Programs, public ::testing::WithParamInterface<const char*> {
protected:
  static Arrays inputs_of(const json& recorded) {
    Arrays inputs;
    const json given = recorded.value("inputs", json::object());
    for (const auto& [name, rows] : given.items()) {
      std::vector<std::int64_t> values;
      for (const json& row : rows)
        values.insert(values.end(), row.begin(), row.end());
      inputs[name] = Array({std::ssize(rows), std::ssize(rows[0])}, values);
    }
    if (inputs.empty()) {
      Array& image = inputs["pixel_values"] = Array(f32, {1, 3, 224, 224});
      for (std::int64_t i = 0; i < image.size(); i++)
        image.values<float>()[i] = static_cast<float>(std::sin(0.01 * static_cast<double>(i)));
    }
    return inputs;
  }
};

TEST_P(Real, MatchesTransformers) {
  const RealModel source(GetParam());
  if (!source.absence.empty())
    GTEST_SKIP() << source.absence;
  const json recorded = json::parse(read_file(tiny_models / "real.json")).at(GetParam());
  output_of(ingot({"compile", source.folder, "-o", "out"}));
  Weights weights(Model::open("out"));
  weights.load("out/weights.safetensors");

  Context context(weights);
  const Arrays outputs = context.call("main", inputs_of(recorded));
  for (const auto& [name, expected] : recorded.at("outputs").items()) {
    const std::span<const float> values = outputs.at(name).values<float>();
    const std::size_t step = expected.at("step");
    ASSERT_EQ((values.size() + step - 1) / step, expected.at("values").size());
    for (std::size_t i = 0; i < values.size(); i += step)
      ASSERT_NEAR(values[i], expected.at("values").at(i / step).get<double>(),
                  1e-3 * expected.at("largest").get<double>())
          << name << '[' << i << ']';
  }
  if (!recorded.contains("greedy"))
    return;

  const Tokenizer tokenizer = Tokenizer::open("out");
  Generator generator(std::move(context), tokenizer);
  for (const json& run : recorded.at("greedy"))
    EXPECT_EQ(greedy(generator, tokenizer.encode(run.at("prompt").get<std::string>()).ids, 64),
              run.at("tokens").get<Tokens>());
  const json& run = recorded.at("greedy").at(3);
  EXPECT_EQ(execute(ingot({"generate", "out", "--prompt", run.at("prompt"), "--max-tokens", "64",
                           "--ignore-end-tokens"}))
                .out,
            run.at("text").get<std::string>());
}

INSTANTIATE_TEST_SUITE_P(Models, Real,
                         ::testing::Values("openai-community/gpt2",
                                           "HuggingFaceTB/SmolLM2-135M-Instruct",
                                           "sentence-transformers/all-MiniLM-L6-v2",
                                           "google/vit-base-patch16-224", "microsoft/resnet-50"),
                         test_name);

using RealOnGpu = Programs;

TEST_F(RealOnGpu, Gpt2WritesTheSameTokensOnOpenCL) {
  SKIP_WITHOUT("opencl");
  const RealModel source("openai-community/gpt2");
  if (!source.absence.empty())
    GTEST_SKIP() << source.absence;
  const json run = json::parse(read_file(tiny_models / "real.json"))
                       .at("openai-community/gpt2")
                       .at("greedy")
                       .at(3);
  output_of(ingot({"compile", source.folder, "-o", "out", "--target", "opencl"}));
  EXPECT_EQ(execute(ingot({"generate", "out", "--prompt", run.at("prompt"), "--max-tokens", "64",
                           "--ignore-end-tokens"}))
                .out,
            run.at("text").get<std::string>());
}

} // namespace
} // namespace ingot::runtime::test
