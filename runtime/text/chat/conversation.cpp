#include "runtime/text/chat/chat.h"

#include <algorithm>
#include <ctime>

namespace ingot::text {
namespace {

/// Alternates text and markers. The text between two markers is tokenized as a whole, as it would
/// be in the rendered template, but never into a marker.
class Transcript {
public:
  explicit Transcript(const Tokenizer& tokenizer) : tokenizer_(tokenizer) {}

  void text(std::string_view text) { text_ += text; }

  void marker(const std::string& name) {
    const Id id = tokenizer_.find(name);
    const spec::AddedToken* token = tokenizer_.added_token(id);
    if (!token || !token->special)
      throw Failure(INGOT_UNSUPPORTED, "the chat template needs " + in_quotes(name) +
                                           ", which is not a special token of the tokenizer");
    flush(token->lstrip);
    ids_.push_back(id);
    strips_next_ = token->rstrip;
  }

  Ids finish() {
    flush(false);
    return std::move(ids_);
  }

private:
  void flush(bool strips_end) {
    const std::string_view text = strips_next_ ? trim_start(text_) : text_;
    tokenizer_.tokenize({strips_end ? trim_end(text) : text, ids_.empty()}, true, ids_);
    text_.clear();
  }

  const Tokenizer& tokenizer_;
  Ids ids_;
  std::string text_;
  bool strips_next_ = false;
};

/// Not by strftime, whose months follow the program's locale.
std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  const std::string months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  return (local.tm_mday < 10 ? "0" : "") + std::to_string(local.tm_mday) + " " +
         months.substr(3 * local.tm_mon, 3) + " " + std::to_string(1900 + local.tm_year);
}

bool is_python_space(char32_t c) { return is_whitespace(c) || (c >= 0x1C && c <= 0x1F); }
bool is_newline(char32_t c) { return c == '\n'; }

std::string trim(std::string_view text, CharacterTest test) {
  return std::string(trim_end(trim_start(text, test), test));
}

std::string_view after_last(std::string_view text, std::string_view part) {
  const std::size_t at = text.rfind(part);
  return at == std::string_view::npos ? text : text.substr(at + part.size());
}

void drop_old_reasoning(std::vector<ChatMessage>& messages) {
  const auto question = std::find_if(messages.rbegin(), messages.rend(), [](const auto& message) {
    return message.role == "user" && !(message.content.starts_with("<tool_response>") &&
                                       message.content.ends_with("</tool_response>"));
  });
  for (auto message = messages.rbegin(); message != messages.rend(); ++message) {
    if (message->role != "assistant")
      continue;
    const std::string_view content = message->content;
    const std::size_t end = content.find("</think>");
    const bool has_block = end != std::string_view::npos;
    const std::string reasoning =
        has_block ? trim(after_last(content.substr(0, end), "<think>"), is_newline) : "";
    const std::string answer(trim_start(after_last(content, "</think>"), is_newline));
    const bool is_recent = question != messages.rend() && message < question;
    if (is_recent && (message == messages.rbegin() || !reasoning.empty()))
      message->content = "<think>\n" + reasoning + "\n</think>\n\n" + answer;
    else if (has_block)
      message->content = answer;
  }
}

void start_turn(Transcript& transcript, const ChatFormat& format, std::string_view role) {
  const bool is_chat_ml = format.family == ChatFormat::Family::chat_ml;
  transcript.marker(is_chat_ml ? "<|im_start|>" : "<|start_header_id|>");
  transcript.text(role);
  if (!is_chat_ml)
    transcript.marker("<|end_header_id|>");
  transcript.text(is_chat_ml ? "\n" : "\n\n");
}

} // namespace

Ids encode_conversation(const Tokenizer& tokenizer, const ChatFormat& format,
                        std::vector<ChatMessage> messages, const std::optional<std::string>& date) {
  if (messages.empty())
    throw Failure(INGOT_INVALID_ARGUMENT, "a conversation needs at least one message");
  for (ChatMessage& message : messages) {
    if (message.role != "system" && message.role != "user" && message.role != "assistant")
      throw Failure(INGOT_INVALID_ARGUMENT, "a message has the role " + in_quotes(message.role) +
                                                "; the roles are system, user and assistant");
    if (format.trims_content)
      message.content = trim(message.content, is_python_space);
  }
  if (format.drops_old_reasoning)
    drop_old_reasoning(messages);
  const bool is_dated = !format.dated_header.empty();
  if (messages.front().role != "system" && (format.default_system_message || is_dated))
    messages.insert(messages.begin(), {"system", format.default_system_message.value_or("")});
  if (is_dated)
    messages.front().content.insert(0, format.dated_header +
                                           date.value_or(format.date.value_or(today())) + "\n\n");

  Transcript transcript(tokenizer);
  if (!format.bos_token.empty())
    transcript.marker(format.bos_token);
  for (const ChatMessage& message : messages) {
    start_turn(transcript, format, message.role);
    transcript.text(message.content);
    transcript.marker(format.end_of_turn());
    transcript.text(format.family == ChatFormat::Family::chat_ml ? "\n" : "");
  }
  start_turn(transcript, format, "assistant");
  return transcript.finish();
}

} // namespace ingot::text
