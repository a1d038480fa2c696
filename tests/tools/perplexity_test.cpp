#include "tests/tools/scripted_model.h"

#include <cmath>
#include <numbers>

namespace ingot::runtime::test {
namespace {

/// Each digit is a token. The model's logits are 1 for the next token of its script, and else 0.
class Perplexity : public Scripted {
protected:
  Perplexity() { recite("0123\n5678"); }

  nlohmann::json measure(const std::string& text, const Arguments& flags = {}) const {
    write("text.txt", text);
    return nlohmann::json::parse(
        output_of(ingot({"perplexity", "out", "text.txt", "--json"}) + flags));
  }

  static double expected(double share_foreseen) {
    const double others = Tokenizer::open("out").info().vocabulary_size;
    return (std::numbers::e + others) / std::exp(share_foreseen);
  }
};

TEST_F(Perplexity, ScoresTheSecondHalfOfEachWholeWindow) {
  // Of 8 tokens, the last 3 are scored. The windows have 3 and 1 of them right.
  const std::string text = "99999567"
                           "0123\n599"
                           "012";
  const nlohmann::json both = measure(text, {"--context", "8"});
  EXPECT_NEAR(both["perplexity"], expected(4.0 / 6), 1e-3);
  EXPECT_NEAR(both["standard_error"], expected(4.0 / 6) * std::sqrt(2.0 / 9 / 5), 1e-3);
  EXPECT_EQ(both["scored_tokens"], 6);
  EXPECT_NEAR(measure(text, {"--context", "8", "--windows", "1"})["perplexity"], expected(1), 1e-3);
  EXPECT_THAT(
      output_of({INGOT_RUN_PROGRAM, "perplexity", "out", "text.txt", "--context", "8"}),
      testing::MatchesRegex("perplexity [0-9.]+ [+]/- [0-9.]+, over 6 tokens in 2 windows of 8\n"));
}

TEST_F(Perplexity, TakesAShortTextAsOneWindowHoweverItWasSaved) {
  const nlohmann::json plain = measure("0123\n5");
  EXPECT_EQ(plain["context"], 6);
  EXPECT_NEAR(plain["perplexity"], expected(1), 1e-3);
  EXPECT_EQ(measure("\xEF\xBB\xBF"
                    "0123\r\n5"),
            plain);
}

TEST_F(Perplexity, NamesWhatIsWrong) {
  auto error = [&](const std::string& text, const Arguments& flags = {}) {
    write("text.txt", text);
    return error_of(ingot({"perplexity", "out", "text.txt"}) + flags);
  };
  EXPECT_THAT(error(""), HasSubstr("text.txt: at least 3 tokens are needed"));
  EXPECT_THAT(error("12\xFF"
                    "345"),
              testing::ContainsRegex("text.txt: .*UTF-8"));
  EXPECT_THAT(error("12345", {"--context", "65"}), HasSubstr("at most 64 tokens"));
  EXPECT_THAT(error_of(ingot({"perplexity", "out", "none.txt"})), HasSubstr("none.txt"));
  EXPECT_THAT(error_of(ingot({"perplexity", INGOT_EXAMPLE_DIR, "text.txt"})),
              HasSubstr("no language model"));
}

} // namespace
} // namespace ingot::runtime::test
