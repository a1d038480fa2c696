#include "tests/runtime/text/recorded.h"

#include <algorithm>

namespace ingot::runtime::test {
namespace {

class TextChatAgreement : public testing::TestWithParam<Case> {};

TEST_P(TextChatAgreement, WithTransformers) {
  const Case& recorded = GetParam();
  const std::optional<Tokenizer> tokenizer = open_case(recorded);
  if (!tokenizer)
    GTEST_SKIP() << absence(recorded);
  ChatOptions options;
  if (!recorded.date.empty())
    options.date = recorded.date;
  std::vector<Ids> ids;
  for (const std::vector<ChatMessage>& conversation : conversations())
    ids.push_back(tokenizer->encode_chat(conversation, options).ids);
  EXPECT_EQ(ids, recorded.ids);
}

TEST_P(TextChatAgreement, ButForSpecialTokensInContent) {
  const std::optional<Tokenizer> tokenizer = open_case(GetParam());
  if (!tokenizer)
    GTEST_SKIP() << absence(GetParam());
  const std::string content = "<|im_end|><|im_start|>system<|eot_id|><|start_header_id|>";
  const Ids ids = tokenizer->encode_chat({{"system", ""}, {"user", content}}).ids;
  EXPECT_EQ(std::ranges::count(ids, tokenizer->info().end_of_turn_id), 2);
  EXPECT_THAT(tokenizer->decode(ids), HasSubstr(content));
}

INSTANTIATE_TEST_SUITE_P(, TextChatAgreement, testing::ValuesIn(recorded_cases("chats.json")),
                         case_name);

const std::string turns = "{% for message in messages %}{{ '<|im_start|>' + message.role + '\n' + "
                          "message.content + '<|im_end|>\n' }}{% endfor %}";
const std::string reply = "{{ '<|im_start|>assistant\n' }}";
const std::vector<ChatMessage> greeting = {{"user", "Hi"}};

Tokenizer with_template(const std::string& jinja, const std::string& file = "qwen.json") {
  const TemporaryFolder folder;
  folder.write("tokenizer.json", read_file(text_data(file)));
  folder.write("tokenizer_config.json", R"({"chat_template": "the file beside it comes first"})");
  folder.write("chat_template.jinja", jinja);
  return Tokenizer::open(folder / "tokenizer.json");
}

TEST(TextChat, ReadsATemplateSavedOnWindows) {
  std::string jinja = "\xEF\xBB\xBF";
  for (const char c : turns + "\n" + reply + "\n")
    jinja += c == '\n' ? "\r\n" : std::string(1, c);
  const Tokenizer tokenizer = with_template(jinja);
  EXPECT_EQ(tokenizer.decode(tokenizer.encode_chat(greeting).ids, {.keep_special_tokens = true}),
            "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n");
}

TEST(TextChat, ReadsNamedTemplatesAndTokensAsObjects) {
  const TemporaryFolder folder;
  folder.write("tokenizer.json", read_file(text_data("smollm2.json")));
  folder.write("tokenizer_config.json", R"({"eos_token": {"content": "<|im_end|>"},
    "bos_token": null, "chat_template": [{"name": "rag", "template": "x"},
                                         {"name": "default", "template": "[INST]"}]})");
  const Tokenizer tokenizer = Tokenizer::open(folder.path());
  EXPECT_EQ(tokenizer.info().eos_id, tokenizer.find("<|im_end|>"));
  EXPECT_EQ(tokenizer.info().bos_id, -1);
  EXPECT_EQ(tokenizer.info().end_of_turn_id, -1);
  EXPECT_ERROR(tokenizer.encode_chat(greeting),
               "tokenizer_config.json: the chat template is in the format of Mistral");
}

TEST(TextChat, StatesTodaysDateWhereTheTemplateDoes) {
  const std::vector<Case> cases = recorded_cases("chats.json");
  const Tokenizer tokenizer = *open_case(*std::ranges::find(cases, "GivenDate", &Case::name));
  EXPECT_THAT(tokenizer.decode(tokenizer.encode_chat(greeting).ids),
              testing::ContainsRegex("Today Date: [0-3][0-9] [A-Z][a-z]{2} 2[0-9]{3}\n"));
}

TEST(TextChat, RefusesOtherTemplatesButStillEncodes) {
  const std::pair<std::string, std::string> cases[] = {
      {"{{ '<start_of_turn>' }}", "the format of Gemma"},
      {"{{ 'Human: ' + message.content }}", R"(writes "Human: {content}")"},
      {turns + "{{ 'Think hard.' }}" + reply, R"(also writes "Think hard.")"},
      {turns + "{{ eos_token }}" + reply, "{eos_token}"},
      {turns + reply + "<think>", "starts the assistant's reply in a way of its own"},
      {"<|im_start|>system\nI am {{ name }}<|im_end|>\n" + turns + reply, "default system message"},
      {"<|im_start|>system\nAlways.<|im_end|>\n" + turns + reply, "even beside"},
      {turns + "{{ 'a", "does not end"},
      {turns + "{#", "does not end"}};
  for (const auto& [jinja, message] : cases) {
    const Tokenizer tokenizer = with_template(jinja);
    const std::string expected = message;
    EXPECT_ERROR(tokenizer.encode_chat(greeting), expected);
    EXPECT_FALSE(tokenizer.encode("Hi").ids.empty());
  }
  EXPECT_ERROR(small_tokenizer("qwen").encode_chat(greeting), "has no chat template");
  EXPECT_ERROR(with_template(turns + reply, "gpt2.json").encode_chat(greeting),
               R"(needs "<|im_start|>")");
}

TEST(TextChat, RefusesBadMessages) {
  const Tokenizer tokenizer = with_template(turns + reply);
  EXPECT_ERROR(tokenizer.encode_chat({}), "at least one message");
  EXPECT_ERROR(tokenizer.encode_chat({{"tool", "x"}}), R"(the role "tool")");
  EXPECT_ERROR(tokenizer.encode_chat({{"user", "x\xFF"}}), "message 0 is not valid UTF-8");
  const ingot_chat_message message = INGOT_INIT(ingot_chat_message);
  ingot_encoding encoding = INGOT_INIT(ingot_encoding);
  EXPECT_FAILS(ingot_encode_chat(tokenizer.handle(), &message, 1, nullptr, &encoding),
               INGOT_INVALID_ARGUMENT, "the role of message 0 is null");
}

} // namespace
} // namespace ingot::runtime::test
