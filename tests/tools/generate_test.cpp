// `generate`, `bench` on a language model, and the generator behind them.
#include "tests/tools/scripted_model.h"

namespace ingot::runtime::test {
namespace {

using testing::Not;
using testing::ThrowsMessage;

class Generate : public Scripted {
protected:
  Result generate(const Arguments& flags) const {
    Result result = execute(Arguments{INGOT_RUN_PROGRAM, "generate", "out"} + flags);
    EXPECT_EQ(result.code, 0) << result.error;
    return result;
  }
  std::string text(const Arguments& flags = {}) const {
    return generate(Arguments{"--prompt", "Say:"} + flags).out;
  }
};

TEST_F(Generate, WritesTheContinuationAloneUpToAnEndToken) {
  recite("Say: héllo 世界<|endoftext|> more");
  const Result result = generate({"--prompt", "Say:"});
  EXPECT_EQ(result.out, " héllo 世界");
  EXPECT_THAT(result.error, testing::ContainsRegex("read [0-9]+ tokens at .* and wrote [0-9]+"));
  EXPECT_THAT(result.error, Not(HasSubstr("context")));
  EXPECT_EQ(text({"--ignore-end-tokens"}), " héllo 世界 more");
  write("prompt.txt", "\xEF\xBB\xBFSay:");
  EXPECT_EQ(generate({"--prompt-file", "prompt.txt"}).out, " héllo 世界");
}

TEST_F(Generate, TakesItsEndTokensAndSettingsFromTheFolder) {
  recite("Say: 1 2<|endoftext|> 3 4");
  const Tokenizer tokenizer = Tokenizer::open("out");
  write("out/generation_config.json",
        nlohmann::json{{"eos_token_id", tokenizer.encode("49").ids}}.dump());
  EXPECT_EQ(text(), " 1 2 3 ");
  write("out/generation_config.json", R"({"do_sample": true, "temperature": 50})");
  EXPECT_NE(text(), " 1 2");
  EXPECT_EQ(text({"--seed", "1"}), text({"--seed", "1"}));
  EXPECT_NE(text({"--seed", "1"}), text({"--seed", "2"}));
  for (const char* flag : {"--temperature=0", "--top-k=1", "--top-p=0", "--min-p=1"})
    EXPECT_EQ(text({flag}), " 1 2") << flag;
  write("out/generation_config.json", R"({"temperature": "hot", "do_sample": true})");
  EXPECT_THAT(error_of(ingot({"generate", "out", "--prompt", "a"})),
              HasSubstr("generation_config.json: temperature"));
}

TEST_F(Generate, PenalisesWhatThePromptAndTheTextHold) {
  recite("1212<|endoftext|>");
  EXPECT_EQ(generate({"--prompt", "1"}).out, "212");
  // Token 0 then has the largest logit, and is the end token.
  EXPECT_EQ(generate({"--prompt", "1", "--presence-penalty", "2"}).out, "2");
}

TEST_F(Generate, StopsBeforeAStopTextThatSpansTokens) {
  recite("Say: 1 12 1234 5<|endoftext|>");
  EXPECT_EQ(text({"--stop", "5", "--stop", "123"}), " 1 12 ");
  EXPECT_EQ(text({"--stop", "4 56"}), " 1 12 1234 5");
  EXPECT_EQ(text({"--stop", "Say"}), " 1 12 1234 5");
}

TEST_F(Generate, StopsAtMaxTokensOrAtTheContextsEndWithAMessage) {
  const std::string digits(Reciter::context, '7');
  recite(digits + "8");
  EXPECT_EQ(generate({"--prompt", "7", "--max-tokens", "3"}).out, "777");
  EXPECT_EQ(generate({"--prompt", "7", "--max-tokens", "0"}).out, "");
  const Result result = generate({"--prompt", digits, "--max-tokens", "3"});
  EXPECT_EQ(result.out, "8");
  EXPECT_THAT(result.error, HasSubstr("stopped at the end of the context, which holds 64 tokens"));
  EXPECT_THAT(error_of(ingot({"generate", "out", "--prompt", digits + "7"})),
              HasSubstr("the prompt has 65 tokens, but the context holds 64"));
}

TEST_F(Generate, RepliesInAChat) {
  recite("<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\nHello<|im_end|> more");
  EXPECT_EQ(generate({"--chat", "--prompt", "Hi"}).out, "Hello");
}

TEST_F(Generate, NamesMistakes) {
  recite("a");
  auto mistake = [&](const Arguments& flags) {
    return error_of(ingot({"generate", "out"}) + flags);
  };
  EXPECT_THAT(mistake({}), HasSubstr("give a --prompt"));
  EXPECT_THAT(mistake({"--prompt", ""}), HasSubstr("the prompt is empty"));
  EXPECT_THAT(mistake({"--prompt", "\xFF"}), HasSubstr("UTF-8"));
  EXPECT_THAT(mistake({"--prompt", "a", "--stop", ""}), HasSubstr("a stop text is empty"));
  EXPECT_THAT(mistake({"--prompt", "a", "--top-p", "nan"}),
              HasSubstr("--top-p: must be a number from 0 to 1, not 'nan'"));
  EXPECT_THAT(error_of(ingot({"generate", INGOT_EXAMPLE_DIR, "--prompt", "a"})),
              HasSubstr("model 'fashion' is no language model"));
}

TEST_F(Generate, BenchGivesTokensASecond) {
  recite("a");
  const Arguments bench = ingot({"bench", "out", "--json", "--prompt-tokens", "40"});
  const auto figures = nlohmann::json::parse(output_of(bench + Arguments{"--new-tokens", "24"}));
  for (const char* name : {"median_ms", "prefill_tokens_per_s", "decode_tokens_per_s"})
    EXPECT_GT(figures.at(name).get<double>(), 0) << name;
  EXPECT_THAT(error_of(bench + Arguments{"--new-tokens", "25"}),
              HasSubstr("40 prompt tokens and 25 new ones do not fit in a context of 64"));
}

TEST_F(Generate, TheLibraryNeverSplitsACharacterAndSaysWhenItHasEnded) {
  recite("1😀<|endoftext|>");
  Weights weights(Model::open("out"));
  weights.load("out/weights.safetensors");
  const Tokenizer tokenizer = Tokenizer::open("out");
  Generator generator(Context(weights), tokenizer, "out");
  EXPECT_THAT([&] { generator.next(); }, ThrowsMessage<Error>(HasSubstr("never started")));
  EXPECT_THAT([&] { generator.start(std::vector<std::int32_t>(65), {}); },
              ThrowsMessage<Error>(HasSubstr("the prompt has 65 tokens")));

  generator.start(tokenizer.encode("1").ids, {});
  std::vector<std::string> pieces;
  Generated last;
  while (!last.ended)
    pieces.emplace_back((last = generator.next()).text);
  EXPECT_THAT(pieces, testing::Each(testing::AnyOf("", "😀")));
  EXPECT_EQ(std::ranges::count(pieces, "😀"), 1);
  EXPECT_EQ(last.ended, INGOT_ENDED_BY_TOKEN);
  EXPECT_THAT([&] { generator.next(); }, ThrowsMessage<Error>(HasSubstr("has ended")));
}

} // namespace
} // namespace ingot::runtime::test
