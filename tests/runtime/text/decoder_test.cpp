#include "tests/runtime/text/recorded.h"

namespace ingot::runtime::test {
namespace {

Ids bare_ids(const Tokenizer& tokenizer, const std::string& text) {
  return tokenizer.encode(text, {.plain_text = true, .bare = true}).ids;
}

TEST(TextDecoder, HoldsBackAnUnfinishedCharacter) {
  const Tokenizer tokenizer = small_tokenizer("gpt2");
  const Ids ids = bare_ids(tokenizer, "\U00013000");
  ASSERT_GT(ids.size(), 2U);
  Decoder decoder(tokenizer);
  EXPECT_EQ(decoder.push(std::span(ids).first(ids.size() - 1)), "");
  EXPECT_EQ(decoder.push(ids.back()), "\U00013000");
  EXPECT_EQ(decoder.push(ids[0]), "");
  EXPECT_EQ(decoder.finish(), "\uFFFD");
}

TEST(TextDecoder, GivesOnlyWholeCharacters) {
  for (const char* name : {"gpt2", "llama2"}) {
    const Tokenizer tokenizer = small_tokenizer(name);
    Decoder decoder(tokenizer);
    for (const std::string& line : varied_lines())
      for (const std::int32_t id : bare_ids(tokenizer, line))
        ASSERT_NO_THROW(tokenizer.encode(decoder.push(id))) << line;
  }
}

TEST(TextDecoder, GivesWhatFollowsThePromptWhereverItEnds) {
  for (const char* name : {"gpt2", "llama2", "mistral", "bert"}) {
    const Tokenizer tokenizer = small_tokenizer(name);
    for (const std::string& line : std::span(varied_lines()).first(200)) {
      const Ids ids = bare_ids(tokenizer, line);
      const std::string whole = tokenizer.decode(ids);
      for (std::size_t cut = 0; cut <= ids.size(); cut++) {
        Decoder decoder(tokenizer, std::span(ids).first(cut));
        std::string rest(decoder.push(std::span(ids).subspan(cut)));
        rest += decoder.finish();
        ASSERT_TRUE(whole.ends_with(rest)) << name << " after " << cut << " of " << line;
        // The prompt keeps all but a character that it leaves unfinished.
        const std::string start = whole.substr(0, whole.size() - rest.size());
        const std::string prompt = tokenizer.decode(std::span(ids).first(cut));
        ASSERT_TRUE(prompt == start || prompt.ends_with("\uFFFD")) << name << " " << line;
      }
    }
  }
}

TEST(TextDecoder, KeepsTheLeadingSpaceOnlyAfterAPrompt) {
  const Tokenizer tokenizer = small_tokenizer("llama2");
  const Ids word = bare_ids(tokenizer, "the");
  Decoder decoder(tokenizer, tokenizer.encode("of\x01").ids);
  EXPECT_EQ(decoder.push(word), " the");
  EXPECT_EQ(decoder.finish(), "");
  EXPECT_EQ(decoder.push(word), "the");
}

TEST(TextDecoder, HoldsBackWhatMayBeStrippedFromTheEnd) {
  const TemporaryFolder folder;
  const Tokenizer tokenizer = Tokenizer::open(folder.write(
      "strip.json", patched("gpt2.json", R"({"decoder": {"type": "Sequence", "decoders": [
        {"type": "ByteLevel"}, {"type": "Strip", "content": "~", "start": 0, "stop": 2}],
        "add_prefix_space": null, "trim_offsets": null, "use_regex": null}})")));
  Decoder decoder(tokenizer);
  EXPECT_EQ(decoder.push(bare_ids(tokenizer, "a~")), "a");
  EXPECT_EQ(decoder.push(bare_ids(tokenizer, "b~~~")), "~b~");
  EXPECT_EQ(decoder.finish(), "");
}

TEST(TextDecoder, RefusesAnIdOutOfRangeAndCarriesOn) {
  const Tokenizer tokenizer = small_tokenizer("llama2");
  const std::int32_t the = bare_ids(tokenizer, "the").front();
  Decoder decoder(tokenizer);
  for (const std::int32_t id : {-1, tokenizer.info().vocabulary_size, INT32_MAX, INT32_MIN}) {
    const Ids ids = {the, id};
    const char* text = nullptr;
    std::size_t bytes = 0;
    EXPECT_FAILS(ingot_decoder_push(decoder.handle(), ids.data(), 2, &text, &bytes),
                 INGOT_OUT_OF_RANGE, "no token has the id " + std::to_string(id));
    EXPECT_ERROR(Decoder(tokenizer, ids), "no token has the id");
  }
  EXPECT_EQ(decoder.push(the), "the");
}

} // namespace
} // namespace ingot::runtime::test
