// LoRA against PEFT's results, which data/record.py records, and against the sum that it stands
// for.
#include "tests/compiler/blocks.h"
#include "tests/frontend/support.h"

#include <ingot/onnx.h>
#include <ingot/pretrained.h>

namespace ingot::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Forward = std::function<Tensor(const Tensor&)>;

const fs::path tiny_models = INGOT_TINY_MODELS;

std::vector<std::string> names_of(const std::vector<Variable>& variables) {
  std::vector<std::string> names;
  names.reserve(variables.size());
  for (const Variable& variable : variables)
    names.push_back(variable.name());
  return names;
}

Tensor input_like(Entry& e, const std::string& name, const Array& array) {
  return e.input(name, array.dtype(), Shape(array.shape().begin(), array.shape().end()));
}

/// B starts as zeros, which would hide most mistakes.
void randomize(const nn::LoRA& lora) {
  Random random(1);
  for (const Variable& v : lora.parameters()) {
    const Extents shape{v.shape()[0].constant().value(), v.shape()[1].constant().value()};
    v.start_from([value = random_array(random, v.dtype(), shape, -0.3, 0.3)] { return value; });
  }
}

/// The base is under "model", and the adapters are under "base_model", which gives PEFT's names.
void expect_pefts_results(const std::string& name, Module& m, const Forward& forward,
                          const std::vector<std::string>& layers, const nn::LoRAOptions& options) {
  const Arrays recorded = load_arrays(INGOT_SOURCE_DIR "/tests/lora/data/" + name + ".safetensors");
  const std::vector<Variable> targets = nn::weights_of(m / "model", layers);
  const nn::LoRA lora(m / "base_model", targets, options);
  for (const Variable& variable : m.variables())
    if (recorded.contains(variable.name()))
      variable.start_from([value = recorded.at(variable.name())] { return value; });
  m.entry("main", [&](Entry& e) {
    Tensor y = forward(input_like(e, "x", recorded.at("x")));
    e.output("y", y);
    Tensors gradients = grad(sum(y * e.input("seed", f32, y.shape())), lora.parameters());
    for (size_t i = 0; i < gradients.size(); ++i)
      e.output("grad." + lora.parameters()[i].name(), gradients[i]);
  });
  m.entry("merged", [&](Entry& e) { nn::output_variables(e, m / "model"); });
  const Arrays inputs{{"x", recorded.at("x")}, {"seed", recorded.at("seed")}};
  auto expect_merged = [&](const std::function<Array(const std::string&)>& get) {
    size_t count = 0;
    for (const auto& [key, value] : recorded) {
      if (key.starts_with("merged.")) {
        EXPECT_TRUE(agree(get(key.substr(key.find('.') + 1)), value, Accuracy::combined)) << key;
        ++count;
      }
    }
    EXPECT_EQ(count, targets.size());
  };

  runtime::Context frozen(compile(m).load());
  for (const auto& [key, value] : frozen.call("main", inputs))
    EXPECT_TRUE(agree(value, recorded.at(key), Accuracy::combined)) << key;
  const Arrays merged = frozen.call("merged", {});
  EXPECT_EQ(merged.size(), (m / "model").variables().size());
  expect_merged([&](const std::string& key) { return merged.at(key); });

  // A second merge has nothing left to add.
  m.entry("merge", [&](Entry&) { lora.merge(); });
  runtime::Weights weights = compile(m).load();
  runtime::Context context(weights);
  for (int round = 0; round < 2; ++round) {
    context.call("merge", {});
    expect_merged([&](const std::string& key) { return weights.get("model." + key); });
    EXPECT_TRUE(agree(context.call("main", inputs).at("y"), recorded.at("y"), Accuracy::combined));
  }
}

TEST(LoRA, FollowsPeftOnALinear) {
  Module m("m");
  expect_pefts_results("linear", m, nn::Linear(m / "model.fc", 7, 5), {"fc"}, {});
}

TEST(LoRA, FollowsPeftOnAnOnnxFile) {
  Module m("m");
  const OnnxModel gemm(m / "model", INGOT_SOURCE_DIR "/tests/lora/data/linear.onnx");
  auto forward = [&](const Tensor& x) { return reshape(gemm(reshape(x, {8, 7})), {2, 4, 5}); };
  expect_pefts_results("linear", m, forward, {"fc"}, {});
}

TEST(LoRA, FollowsPeftOnGpt2) {
  Module m("m");
  expect_pefts_results("gpt2", m, PretrainedLanguageModel(m / "model", tiny_models / "gpt2"),
                       {"c_attn", "c_proj"}, {.rank = 3, .alpha = 5, .fan_in_fan_out = true});
}

TEST(LoRA, FollowsPeftOnLlama) {
  Module m("m");
  expect_pefts_results("llama", m, PretrainedLanguageModel(m / "model", tiny_models / "llama"),
                       {"q_proj", "v_proj", "1.mlp.down_proj"}, {.rank = 2, .alpha = 4});
}

TEST(LoRA, StartsAsPeftDoes) {
  Module m("m");
  const nn::Linear layer(m / "fc", 400, 30);
  const nn::LoRA lora(m, {layer.weight});
  EXPECT_THAT(names_of(lora.parameters()), ElementsAre("fc.lora_A.weight", "fc.lora_B.weight"));
  const Interpreter values(m);
  const auto [least, most] = std::ranges::minmax(elements(values.get("fc.lora_A.weight")));
  EXPECT_NEAR(least, -0.0495, 0.0005);
  EXPECT_NEAR(most, 0.0495, 0.0005);
  EXPECT_EQ(elements(values.get("fc.lora_B.weight")), std::vector<double>(240, 0));
}

TEST(LoRA, TrainsWithoutATensorOfTheWeightsShape) {
  Module m("m");
  const nn::Linear first(m / "first", 61, 67), second(m / "second", 67, 61);
  const nn::LoRA lora(m / "lora", nn::weights_of(m, {"weight"}));
  const optim::AdamW adam(m / "adam", lora.parameters());
  m.entry("train", [&](Entry& e) { adam.step(sum(second(first(e.input("x", f32, {5, 61}))))); });
  std::istringstream text(compiler::print_stage(m, "simplified", {}));
  int products = 0;
  for (std::string line; std::getline(text, line);) {
    if (line.find("graph.contract") != std::string::npos) {
      EXPECT_THAT(line, ::testing::Not(::testing::ContainsRegex("-> f32\\[6[17], 6[17]\\]")));
      ++products;
    }
  }
  EXPECT_GT(products, 8);
}

TEST(LoRA, GivesEveryUseOfAWeightTheSum) {
  auto uses = [](Entry& e, const std::function<Tensor()>& w, const std::vector<Variable>& trained) {
    Tensor x = reshape(sin(cast(arange(12), f32)), {2, 6});
    Tensor looped = scan([&](const Tensors& carry,
                             const Tensors&) { return Scanned{{tanh(matmul(carry[0], w()))}}; },
                         {x}, {arange(3)})
                        .carry[0];
    Tensors ys{matmul(x, transpose(w())),
               matmul(x, w()),
               matmul(x, transpose(transpose(w()))),
               matmul(w(), transpose(x)),
               cast(matmul(cast(x, f64), transpose(cast(w(), f64))), f32),
               take(w(), arange(3), 0),
               einsum("bi,oi->bo", {x, w()}),
               vmap([&](const Tensor& row) { return matmul(row, w()); }, x),
               looped};
    for (size_t i = 0; i < ys.size(); ++i) {
      e.output("y" + std::to_string(i), ys[i]);
      Tensors gradients = grad(sum(ys[i] * ys[i]), trained);
      e.output("a" + std::to_string(i), gradients[0]);
      e.output("b" + std::to_string(i), gradients[1]);
    }
  };
  for (const bool fan_in_fan_out : {false, true}) {
    Module m("m");
    const Variable w = m.parameter("w", f32, {6, 6}, init::normal(0, 0.4));
    const nn::LoRA lora(m / "lora", {w}, {.rank = 2, .alpha = 6, .fan_in_fan_out = fan_in_fan_out});
    randomize(lora);
    const std::vector<Variable> ab = lora.parameters();
    m.entry("adapted", [&](Entry& e) { uses(e, [&] { return w.value(); }, ab); });
    adapt(w, nullptr);
    auto by_hand = [&] {
      Tensor change = 3 * matmul(ab[1], ab[0]);
      return w + (fan_in_fan_out ? transpose(change) : change);
    };
    m.entry("by_hand", [&](Entry& e) { uses(e, by_hand, ab); });
    const Arrays expected = Interpreter(m).call("by_hand", {});
    for (const auto& [name, value] : runtime::Context(compile(m).load()).call("adapted", {}))
      EXPECT_TRUE(agree(value, expected.at(name), Accuracy::combined)) << name;
  }
}

TEST(LoRA, KeepsAdaptersOfHalvesInF32) {
  Module m("m");
  const nn::Linear layer(m / "fc", 4, 3, {.dtype = bf16});
  const nn::LoRA lora(m / "lora", {layer.weight});
  EXPECT_EQ(lora.parameters()[0].dtype(), f32);
  m.entry("main", [&](Entry& e) {
    EXPECT_TYPE(layer(e.input("x", bf16, {2, 4})), "bf16[2, 3]");
    EXPECT_TYPE(layer.weight.value(), "bf16[3, 4]");
  });
}

TEST(LoRA, DropsInputsOfTheAdapterAloneAndOnlyWhenAsked) {
  Module m("m");
  const Variable w = m.parameter("w", f32, {1, 1}, init::constant(10));
  const nn::LoRA lora(m / "lora", {w}, {.rank = 1, .alpha = 1, .dropout = 0.75});
  for (const Variable& factor : lora.parameters())
    factor.start_from([] { return make_array(f32, {1, 1}, {1}); });
  m.entry("main", [&](Entry& e) {
    auto forward = [&] { return matmul(ones(f32, {4000, 1}), transpose(w)); };
    e.output("training", lora.with_dropout(forward));
    e.output("inference", forward());
  });
  runtime::Context context(compile(m).load());
  const Arrays outputs = context.call("main", {});
  EXPECT_EQ(elements(outputs.at("inference")), std::vector<double>(4000, 11));
  const std::vector<double> dropped = elements(outputs.at("training"));
  EXPECT_EQ(std::ranges::count(dropped, 10) + std::ranges::count(dropped, 14), 4000);
  EXPECT_NEAR(std::ranges::count(dropped, 14), 1000, 110); // four standard deviations
  EXPECT_NE(elements(context.call("main", {}).at("training")), dropped);
}

class FrozenBase : public ::testing::TestWithParam<std::optional<Storage>> {};

// The gradient of `x` reads the weight across the layout that the forward product chose for it.
TEST_P(FrozenBase, GivesTheInterpretersValuesAndGradients) {
  const int in = 256, out = 75;
  Module m("m");
  const Variable w = m.parameter("w", f32, {out, in}, init::normal(0.02, 0.1)),
                 flipped = m.parameter("flipped", f32, {in, out}, init::normal(0.02, 0.1));
  if (GetParam()) {
    w.store_as(*GetParam());
    flipped.store_as(*GetParam(), 0);
  }
  const nn::LoRA lora(m / "lora", {w}), other(m / "other", {flipped}, {.fan_in_fan_out = true});
  randomize(lora);
  randomize(other);
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {12, in});
    Tensor y = matmul(x, transpose(w)) + matmul(x, flipped);
    Tensor loss = sum(y * e.input("seed", f32, y.shape()));
    e.output("y", y);
    e.output("x", grad(loss, x));
    e.output("a", grad(loss, lora.parameters()[0]));
    e.output("merged", flipped);
  });
  Random random(2);
  const Arrays inputs{{"x", Activations(random, {12, in}).exact},
                      {"seed", random_array(random, f32, {12, out}, -1, 1)}};
  const Arrays expected = Interpreter(m).call("main", inputs);
  // Each format has the same schedule, so one of them tries every machine's.
  const bool tries_all = !GetParam() || GetParam() == Storage::q4_0;
  for (const Backend& backend : std::span(backends()).first(tries_all ? backends().size() : 1)) {
    runtime::Context context(backend.compile(m).load(), {.threads = 2});
    for (const auto& [name, value] : call_guarded(context, "main", inputs))
      EXPECT_TRUE(agree(value, expected.at(name), Accuracy::combined)) << backend.name << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, FrozenBase,
                         ::testing::Values(std::nullopt, Storage::f16, Storage::q8_0, Storage::q4_0,
                                           Storage::q5_1, Storage::q3_k, Storage::q4_k,
                                           Storage::q6_k, Storage::iq4_nl),
                         [](const auto& info) {
                           return info.param ? to_string(*info.param) : "f32";
                         });

TEST(LoRA, TrainsOverAGgufFileAndLeavesItsBlocks) {
  const Arrays recorded = load_arrays(tiny_models / "gguf/logits.safetensors");
  const Arrays inputs{{"ids", recorded.at("input_ids")}};
  Module m("m");
  const PretrainedLanguageModel model(m / "model", tiny_models / "gguf/llama_q8_0.gguf");
  const std::vector<Variable> targets = nn::weights_of(m / "model", {"q_proj", "down_proj"});
  ASSERT_EQ(targets[0].storage(), Storage::q8_0);
  const nn::LoRA lora(m / "lora", targets);
  const optim::AdamW adam(m / "adam", lora.parameters(), {.lr = 0.02});
  m.entry("train", [&](Entry& e) {
    Tensor ids = input_like(e, "ids", inputs.at("ids")), logits = model(ids);
    Tensor loss = nn::cross_entropy(reshape(logits, {-1, logits.dim(-1)}), reshape(ids, {-1}));
    adam.step(loss);
    e.output("logits", logits);
    e.output("loss", loss);
  });
  const Arrays first = Interpreter(m).call("train", inputs);
  EXPECT_TRUE(agree(first.at("logits"), recorded.at("llama"), Accuracy::combined));

  runtime::Weights weights = compile(m).load();
  const Array blocks = weights.get(targets[0].name());
  runtime::Context context(weights);
  double loss = 0;
  for (int step = 0; step < 40; ++step)
    loss = element(context.call("train", inputs).at("loss"), 0);
  EXPECT_LT(loss, element(first.at("loss"), 0) / 2);
  EXPECT_TRUE(agree(weights.get(targets[0].name()), blocks, Accuracy::exact));
}

TEST(LoRA, LeavesTheBaseToQuantize) {
  Module m("m");
  const nn::Linear first(m / "first", 64, 32), second(m / "second", 32, 64);
  const nn::LoRA lora(m / "lora", {first.weight, second.weight});
  const optim::AdamW adam(m / "adam", lora.parameters());
  m.entry("train", [&](Entry& e) { adam.step(sum(second(first(e.input("x", f32, {5, 64}))))); });
  EXPECT_THAT(quantize(m, Storage::q4_0),
              ElementsAre(HasSubstr("'lora.first.lora_A.weight' and 1 more are assigned")));
  EXPECT_EQ(first.weight.storage(), Storage::q4_0);
  EXPECT_EQ(second.weight.storage(), Storage::q4_0);
}

class LoRAMistakes : public test::Dsl {
protected:
  nn::Linear query{m / "block.q_proj", 32, 4}, key{m / "block.k_proj", 32, 4};
  Scope scope = m / "lora";
};

TEST_F(LoRAMistakes, InChoosingWeights) {
  EXPECT_THAT(names_of(nn::weights_of(m, {"k_proj", "block.q_proj.weight", "k_proj"})),
              ElementsAre("block.q_proj.weight", "block.k_proj.weight"));
  const std::string missing = "nn::weights_of: no layer with a matrix is named 'proj'; there are ";
  EXPECT_MISTAKE(nn::weights_of(m, {"q_proj", "proj"}), missing + "k_proj, q_proj");
  EXPECT_MISTAKE(nn::weights_of(scope, {"proj"}), missing + "none");
}

TEST_F(LoRAMistakes, InTheArgumentsDeclareNothing) {
  auto error_for = [&](const std::vector<Variable>& weights, const nn::LoRAOptions& options = {}) {
    return test::error_of([&] { const nn::LoRA lora(scope, weights, options); });
  };
  EXPECT_MISTAKE(nn::LoRA(scope, {}), "nn::LoRA: there are no weights to adapt");
  EXPECT_THAT(error_for({key.weight}, {.rank = 0}), HasSubstr("rank must be at least 1, not 0"));
  EXPECT_THAT(error_for({key.weight}, {.alpha = NAN}), HasSubstr("alpha must be finite"));
  EXPECT_THAT(error_for({key.weight}, {.dropout = 2}), HasSubstr("is not in [0, 1]"));
  EXPECT_THAT(error_for({key.bias.value()}), HasSubstr("is f32[4], not a matrix of floats"));
  EXPECT_THAT(error_for({key.weight, key.weight}), HasSubstr("cannot have two adapters"));
  const nn::LoRA first(m / "first", {key.weight});
  EXPECT_THAT(error_for({query.weight, key.weight}), HasSubstr("cannot have two adapters"));
  EXPECT_TRUE(scope.variables().empty());
}

TEST_F(LoRAMistakes, InUsingTheBase) {
  query.weight.store_as(Storage::q8_0);
  std::optional<nn::LoRA> lora = nn::LoRA(scope, {query.weight, key.weight});
  in_entry([&] {
    EXPECT_THAT(test::error_of([&] { key.weight.assign(0); }),
                HasSubstr("'block.k_proj.weight' has an adapter, and cannot change"));
    EXPECT_THAT(test::error_of([&] { lora->merge(); }),
                HasSubstr("is stored as q8_0, and cannot change; nn::output_variables gives it"));
    lora.reset();
    EXPECT_THAT(test::error_of([&] { key(input(f32, {32})); }),
                HasSubstr("the adapter of 'block.k_proj.weight' no longer exists"));
  });
}

TEST_F(LoRAMistakes, InThePathOfAModel) {
  auto error_for = [&](const char* name) {
    return test::error_of([&] { const PretrainedLanguageModel model(scope, tiny_models / name); });
  };
  EXPECT_THAT(error_for("absent"), HasSubstr("absent does not exist"));
  EXPECT_THAT(error_for("gguf"), HasSubstr("it has no config.json"));
  EXPECT_THAT(error_for("bert_Model"), HasSubstr("no language model that continues a text"));
  EXPECT_THAT(error_for("real.json"), HasSubstr("GGUF"));
}

TEST(LoRA, StartsFromASavedBaseAndFreezesIt) {
  const std::string file = INGOT_SOURCE_DIR "/tests/stdlib/data/before.safetensors";
  Module m("own");
  nn::Linear hidden(m / "net.hidden", 7, 19, {.dtype = f64}), wide(m / "other.hidden", 7, 20);
  start_from(m / "net", file);
  EXPECT_THAT(test::error_of([&] { start_from(m / "other", file); }),
              HasSubstr("'hidden.weight' is F32 [19, 7], but the model makes it floats [20, 7]"));
  EXPECT_THAT(test::error_of([&] { start_from(m, file); }),
              HasSubstr("'net.hidden.weight' is missing"));
  EXPECT_EQ(elements(compile(m).load().get("net.hidden.weight")),
            elements(load_arrays(file).at("hidden.weight")));

  optim::AdamW adam(m / "adam", {hidden.weight});
  const std::vector<Variable> weights = nn::weights_of(m, {"net.hidden"});
  EXPECT_THAT(names_of(weights), ElementsAre("net.hidden.weight"));
  nn::LoRA lora(m / "lora", weights);
  EXPECT_THAT(names_of((m / "net").parameters()), ElementsAre("net.hidden.bias"));
}

} // namespace
} // namespace ingot::testing
