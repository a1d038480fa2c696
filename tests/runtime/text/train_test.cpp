#include "tests/runtime/text/recorded.h"

#include <algorithm>
#include <random>

namespace ingot::runtime::test {
namespace {

class TextTraining : public testing::Test {
protected:
  std::string merges() const { return json_at(path, "/model/merges"); }

  const TemporaryFolder folder;
  const std::string path = folder / "tokenizer.json";
};

TEST_F(TextTraining, LearnsWhatThePackageLearnsInAnyOrder) {
  std::vector<std::string_view> texts;
  for (const std::string& line : varied_lines())
    if (line.find("<|endoftext|>") == std::string::npos)
      texts.emplace_back(line);
  train_bpe(path, texts, 560, {.special_tokens = {"<|endoftext|>"}});
  EXPECT_EQ(merges(), json_at(text_data("training.json"), "/0/merges"));
  expect_agreement(Tokenizer::open(path), recorded_cases("training.json").front());

  const std::string first = read_file(path);
  std::ranges::reverse(texts);
  train_bpe(path, texts, 560, {.special_tokens = {"<|endoftext|>"}});
  EXPECT_EQ(read_file(path), first);
  EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(TextTraining, StopsAtRarePairs) {
  train_bpe(path, {"ab", "ab", "cd"}, 1000, {.min_frequency = 2});
  EXPECT_EQ(merges(), R"([["a","b"]])");
  train_bpe(path, {}, 1000);
  EXPECT_EQ(Tokenizer::open(path).info().vocabulary_size, 256);
}

TEST_F(TextTraining, NeitherLearnsFromNorMakesASpecialToken) {
  train_bpe(path, {"<\"end\"><\"end\"> x"}, 1000, {.special_tokens = {"<\"end\">", "Ġx"}});
  EXPECT_EQ(merges(), "[]");
  EXPECT_EQ(Tokenizer::open(path).find("<\"end\">"), 0);
}

TEST_F(TextTraining, TakesAWordOfAMegabyte) {
  std::mt19937 random(1);
  std::string word(1 << 20, 'a');
  for (char& letter : word)
    letter = static_cast<char>('a' + (random() % 4));
  train_bpe(path, {word}, 8000);
  const Tokenizer tokenizer = Tokenizer::open(path);
  EXPECT_EQ(tokenizer.info().vocabulary_size, 8000);
  EXPECT_TRUE(tokenizer.decode(tokenizer.encode(word).ids) == word);
}

TEST_F(TextTraining, LeavesTheOldFileAfterAFailure) {
  folder.write("tokenizer.json", "old");
  EXPECT_ERROR(train_bpe(path, {"a"}, 255), "must be from 256");
  EXPECT_ERROR(train_bpe(path, {"a", "\xC3"}, 300), "text 1 is not valid UTF-8 at byte 0");
  EXPECT_ERROR(train_bpe(path, {"a"}, 300, {.special_tokens = {"<s>", "<s>"}}), "repeated");
  EXPECT_ERROR(train_bpe(path, {"a"}, 300, {.min_frequency = -1}), "negative");
  EXPECT_ERROR(train_bpe(folder / "no/file", {"a"}, 300), "cannot write");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(folder.file_count(), 1);
}

} // namespace
} // namespace ingot::runtime::test
