// Ids and text equal those of the `tokenizers` package.
#include "tests/runtime/text/recorded.h"

namespace ingot::runtime::test {
namespace {

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++)
      crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320U);
  }
  return ~crc;
}

std::string numbers(const Ids& values) {
  std::string text;
  for (const std::int32_t value : values)
    text.append(std::to_string(value)).append(" ");
  return text + "|";
}

std::string streamed(const Tokenizer& tokenizer, const Ids& ids) {
  Decoder decoder(tokenizer);
  std::string text;
  for (const std::int32_t id : ids)
    text += decoder.push(id);
  return text.append(decoder.finish());
}

/// The same text as `report` in data/record.py.
std::string report(const Tokenizer& tokenizer, const std::string& line,
                   const std::string& previous) {
  const Ids ids = tokenizer.encode(line).ids;
  const Encoding bare =
      tokenizer.encode(line, {.plain_text = true, .bare = true, .pair = previous});
  std::string text = numbers(ids) + numbers(bare.ids) + numbers(bare.type_ids);
  try {
    const Encoding pair = tokenizer.encode(line, {.truncate_and_pad = true, .pair = previous});
    text += numbers(pair.ids) + numbers(pair.type_ids) + numbers(pair.attention_mask);
  } catch (const StatusError& error) {
    EXPECT_THAT(error.what(), HasSubstr("no room"));
    text += "no room|";
  }
  Ids scrambled;
  for (std::ptrdiff_t i = std::ssize(ids) - 1; i >= 0; i -= 2)
    scrambled.push_back(ids[i]);
  return text + streamed(tokenizer, ids) + "|" +
         tokenizer.decode(ids, {.keep_special_tokens = true}) + "|" +
         streamed(tokenizer, scrambled);
}

class TextAgreement : public testing::TestWithParam<Case> {};

TEST_P(TextAgreement, OnVariedLines) {
  const std::optional<Tokenizer> tokenizer = open_case(GetParam());
  if (!tokenizer)
    GTEST_SKIP() << absence(GetParam());
  expect_agreement(*tokenizer, GetParam());
}

INSTANTIATE_TEST_SUITE_P(, TextAgreement, testing::ValuesIn(recorded_cases("agreement.json")),
                         case_name);

} // namespace

void expect_agreement(const Tokenizer& tokenizer, const Case& recorded) {
  constexpr std::size_t digits = 6;
  const std::vector<std::string>& lines = varied_lines();
  ASSERT_EQ(lines.size(), 2000U);
  ASSERT_EQ(recorded.digests.size() / digits * recorded.block, lines.size());
  for (std::size_t start = 0; start < lines.size(); start += recorded.block) {
    std::string text;
    for (std::size_t i = start; i < start + recorded.block; i++)
      text += report(tokenizer, lines[i], i == 0 ? lines.back() : lines[i - 1]);
    const std::string digest = recorded.digests.substr(start / recorded.block * digits, digits);
    ASSERT_EQ(crc32(text) & 0xFFFFFF, std::stoul(digest, nullptr, 16))
        << "in the " << recorded.block << " from line " << start << ", "
        << testing::PrintToString(lines[start]) << ":\n"
        << text.substr(0, 1000);
  }
}

} // namespace ingot::runtime::test
