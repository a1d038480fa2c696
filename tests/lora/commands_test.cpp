// From a text to a merged model, with the programs and the example.
#include "tests/support/arrays.h"
#include "tests/tools/programs.h"

#include <ingot/text.hpp>

namespace ingot::runtime::test {
namespace {

using ingot::testing::Accuracy;
using ingot::testing::agree;
using ingot::testing::element;
using Tokens = std::vector<std::int32_t>;

const fs::path sources = INGOT_SOURCE_DIR;

Tokens tokens_in(const fs::path& file) {
  const Array array = Array::load_npy(file);
  EXPECT_EQ(array.shape().size(), 1);
  return {array.values<std::int32_t>().begin(), array.values<std::int32_t>().end()};
}

class Tokenize : public Programs {
protected:
  const std::string tokenizer = sources / "tests/runtime/text/data/gpt2.json";
};

TEST_F(Tokenize, WritesTheSameTokensHoweverTheFileWasSaved) {
  const std::string text = "Crème brûlée\nis <|endoftext|> here\n";
  const Tokenizer reference = Tokenizer::open(tokenizer);
  const Tokens plain = reference.encode(text, {.plain_text = true}).ids;
  write("unix.txt", text);
  write("from Windows.txt", "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"));
  for (const auto& [program, file] :
       {std::pair(INGOT_PROGRAM, "unix.txt"), {INGOT_RUN_PROGRAM, "from Windows.txt"}}) {
    EXPECT_EQ(output_of({program, "tokenize", tokenizer, file, "-o", "t.npy"}),
              "t.npy: i32 [" + std::to_string(plain.size()) + "]\n");
    EXPECT_EQ(tokens_in("t.npy"), plain);
  }
  output_of(ingot({"tokenize", tokenizer, "unix.txt", "-o", "t.npy", "--special-tokens"}));
  EXPECT_EQ(tokens_in("t.npy"), reference.encode(text).ids);
  EXPECT_LT(tokens_in("t.npy").size(), plain.size());
}

TEST_F(Tokenize, ExplainsMistakesAndWritesNothing) {
  write("latin1.txt", "cr\xE8me");
  write("good.txt", "good");
  auto error_for = [&](const std::string& from, const char* text, const char* output) {
    return error_of(ingot({"tokenize", from, text, "-o", output}));
  };
  EXPECT_THAT(error_for(tokenizer, "latin1.txt", "t.npy"), HasSubstr("UTF-8"));
  EXPECT_THAT(error_for(tokenizer, "absent.txt", "t.npy"), HasSubstr("absent.txt"));
  EXPECT_THAT(error_for(".", "good.txt", "t.npy"), HasSubstr("tokenizer.json"));
  EXPECT_THAT(error_for(tokenizer, "good.txt", "./good.txt"), HasSubstr("over the text itself"));
  EXPECT_THAT(names_in("."), ElementsAre("good.txt", "latin1.txt"));
}

using OutputFile = Programs;

TEST_F(OutputFile, HoldsWhatTheFolderWouldAndSurvivesAFailure) {
  Array(f32, {2, 784}).save_npy("x.npy");
  const Arguments run =
      ingot({"run", INGOT_EXAMPLE_DIR, "--entry", "predict", "--input", "x=x.npy"});
  const Arguments to_file = run + Arguments{"--output-file", "new/all.safetensors"};
  output_of(run + Arguments{"--output-dir", "each"});
  EXPECT_EQ(output_of(to_file), "new/all.safetensors: 1 tensor, 80 B\n");
  EXPECT_TRUE(agree(ingot::testing::load_arrays("new/all.safetensors").at("probs"),
                    Array::load_npy("each/probs.npy"), Accuracy::exact));

  const auto before = contents("new");
  Array(f32, {3, 784}).save_npy("x.npy");
  EXPECT_THAT(error_of(to_file + Arguments{"--output-dir", "each"}), HasSubstr("excludes"));
  EXPECT_THAT(error_of(to_file + Arguments{"--save-weights", "./new/all.safetensors"}),
              HasSubstr("name the same file"));
  EXPECT_THAT(error_of(to_file + Arguments{"--save-weights", "absent/w"}), HasSubstr("absent/w"));
  EXPECT_EQ(contents("new"), before);
}

class FineTuning : public Programs {
protected:
  static constexpr std::int64_t batch = 4, seq = 32;

  void compile_example(const fs::path& base) const {
    output_of(ingot({"compile", sources / "examples/lora/lora.cpp", "-o", "lora", "-D",
                     "GPT2_PATH=\"" + base.string() + "\"", "--dim", "batch=1..4", "--dim",
                     "seq=1..32"}));
  }

  static Array window(const Tokens& tokens, std::int64_t first) {
    Array array(i32, {batch, seq});
    for (std::int32_t& token : array.values<std::int32_t>())
      token = tokens.at(first++);
    return array;
  }

  static double loss(Context& context, const char* entry, const Tokens& tokens, int step = 0) {
    const Arrays inputs{{"tokens", window(tokens, step * batch * seq)},
                        {"targets", window(tokens, step * batch * seq + 1)}};
    return element(context.call(entry, inputs).at("loss"), 0);
  }

  /// Gives the held-out loss before and after. Leaves a folder `merged`, and the adapted model's
  /// logits.npy for tokens.npy.
  std::pair<double, double> fine_tune(const fs::path& base, const Tokens& text,
                                      const Tokens& held_out, int steps) const {
    compile_example(base);
    Weights weights(Model::open("lora"));
    weights.load("lora/weights.safetensors");
    Context context(weights);
    const double before = loss(context, "evaluate", held_out);
    for (int step = 0; step < steps; ++step)
      loss(context, "train", text, step);
    window(held_out, 0).save_npy("tokens.npy");
    context.call("predict", {{"tokens", window(held_out, 0)}}).at("logits").save_npy("logits.npy");
    weights.save("lora/weights.safetensors");
    output_of(
        ingot({"run", "lora", "--entry", "merged", "--output-file", "merged/model.safetensors"}));
    for (const char* name : {"config.json", "tokenizer.json"})
      if (fs::exists(base / name))
        fs::copy(base / name, "merged");
    return {before, loss(context, "evaluate", held_out)};
  }

  /// Why Transformers cannot be tried, or nothing.
  static std::string missing_peer() {
    return fs::exists(python()) ? "" : "there is no " + python().string() + "; see benchmarks/run";
  }

  void expect_the_same_in_transformers() const {
    const double tolerance = ingot::testing::tolerance(f32, Accuracy::combined);
    const Result result = execute({python(), sources / "tests/lora/compare_merged.py", "merged",
                                   "tokens.npy", "logits.npy", testing::PrintToString(tolerance)});
    EXPECT_EQ(result.code, 0) << result.error;
    std::cout << result.out;
  }

private:
  static fs::path python() {
    const char* peers = std::getenv("INGOT_PEERS");
    return fs::path(peers ? peers : INGOT_BUILD_DIR "/peers") / "bin/python";
  }
};

/// Entries in a made-up log. No two numbers below 385 give the same one.
std::string harbour_log(int first, int count) {
  const Arguments ships{"Marten", "Quillon", "Osprey", "Tamarind", "Verity"},
      cargoes{"salt", "timber", "copper", "wool", "barley", "slate", "lamp oil"};
  std::string text;
  for (int i = first; i < first + count; ++i)
    text += "At bell " + std::to_string(1 + i * 7 % 11) + " the " + ships[i * 3 % 5] +
            " came alongside with " + cargoes[i * 5 % 7] + ", and the tally was found true.\n";
  return text;
}

TEST_F(FineTuning, LowersGpt2sHeldOutLossAndMerges) {
  const RealModel gpt2("openai-community/gpt2");
  if (!gpt2.absence.empty())
    GTEST_SKIP() << gpt2.absence;
  write("train.txt", harbour_log(0, 100));
  write("held out.txt", harbour_log(200, 10));
  output_of(ingot({"tokenize", gpt2.folder, "train.txt", "-o", "train.npy"}));
  output_of(ingot({"tokenize", gpt2.folder, "held out.txt", "-o", "held.npy"}));
  const auto [before, after] =
      fine_tune(gpt2.folder, tokens_in("train.npy"), tokens_in("held.npy"), 12);
  std::cout << "held-out loss: " << before << " before, " << after << " after\n";
  EXPECT_LT(after, before / 2);

  output_of(ingot({"compile", "merged", "-o", "tuned", "--dim", "context=1..64"}));
  Weights weights(Model::open("tuned"));
  weights.load("tuned/weights.safetensors");
  Array ids(i64, {1, seq}), expected(f32, {1, seq, 50257});
  const Tokens held_out = tokens_in("held.npy");
  std::copy_n(held_out.begin(), seq, ids.values<std::int64_t>().begin());
  const Array logits = Array::load_npy("logits.npy");
  std::ranges::copy(logits.bytes().first(expected.bytes().size()), expected.bytes().begin());
  EXPECT_TRUE(agree(Context(weights).call("main", {{"input_ids", ids}}).at("logits"), expected,
                    Accuracy::combined));
  EXPECT_THAT(execute(ingot({"generate", "tuned", "--prompt", "At bell 3 the Osprey",
                             "--max-tokens", "12", "--temperature", "0"}))
                  .out,
              HasSubstr("came alongside with"));
  if (missing_peer().empty())
    expect_the_same_in_transformers();
  else
    std::cout << "not compared with Transformers: " << missing_peer() << '\n';
}

TEST_F(FineTuning, GivesWeightsThatTransformersLoads) {
  if (!missing_peer().empty())
    GTEST_SKIP() << missing_peer();
  Tokens text(3000);
  for (std::size_t i = 0; i < text.size(); ++i)
    text[i] = static_cast<std::int32_t>(i * 5 % 47);
  const auto [before, after] = fine_tune(INGOT_TINY_MODELS "/gpt2", text, text, 20);
  EXPECT_LT(after, before);
  expect_the_same_in_transformers();
}

} // namespace
} // namespace ingot::runtime::test
