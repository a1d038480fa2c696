#include "runtime/text/chat/chat.h"
#include "runtime/text/chat/skeleton.h"

namespace ingot::text {
namespace {

constexpr std::size_t npos = std::string::npos;

[[noreturn]] void refuse(const std::string& reason) {
  throw Failure(INGOT_UNSUPPORTED,
                "the chat template " + reason + "; only ChatML and Llama 3's are supported");
}

/// A template's skeleton, from which each part is removed once it is understood.
class Remainder {
public:
  explicit Remainder(std::string text) : text_(std::move(text)) {}

  bool has(std::string_view part) const { return text_.find(part) != npos; }

  /// Removes every occurrence, and says whether there was one.
  bool take(std::string_view part) {
    const bool found = has(part);
    text_ = replace_all(text_, part, "");
    return found;
  }

  /// Removes the first `start`, the next `end` and what lies between, and gives that.
  std::optional<std::string> take_between(std::string_view start, std::string_view end) {
    const std::size_t from = text_.find(start);
    const std::size_t to = from == npos ? npos : text_.find(end, from + start.size());
    if (to == npos)
      return std::nullopt;
    std::string between = text_.substr(from + start.size(), to - from - start.size());
    text_.erase(from, to + end.size() - from);
    return between;
  }

  void require_ending(std::string_view ending) {
    if (!text_.ends_with(ending))
      refuse("starts the assistant's reply in a way of its own");
    text_.resize(text_.size() - ending.size());
  }

  void require_empty() const {
    if (!text_.empty())
      refuse("also writes " + excerpt());
  }

  std::string excerpt() const {
    const std::string_view start = std::string_view(text_).substr(0, 120);
    return in_quotes(replace_all(start.substr(0, scan_utf8(start).valid), "\n", "\\n"));
  }

private:
  std::string text_;
};

[[noreturn]] void refuse_family(const Remainder& rest) {
  constexpr std::pair<const char*, const char*> families[] = {{"<<SYS>>", "Llama 2"},
                                                              {"[INST]", "Mistral"},
                                                              {"<start_of_turn>", "Gemma"},
                                                              {"<|im_sep|>", "Phi-4"},
                                                              {"<|end|>", "Phi-3"},
                                                              {"<|user|>", "Zephyr"},
                                                              {"<|header_start|>", "Llama 4"},
                                                              {"<\uFF5CUser\uFF5C>", "DeepSeek"}};
  for (const auto& [marker, name] : families)
    if (rest.has(marker))
      refuse(std::string("is in the format of ") + name + " (" + marker + ")");
  refuse("writes " + rest.excerpt());
}

/// Qwen3 writes the <think> block of an answer to the latest question, and of no earlier one.
void recognize_reasoning(Remainder& rest, std::string_view source, const std::string& turn) {
  const std::string with_reasoning = "<|im_start|>" + role_mark + "\n<think>\n";
  if (source.find("loop.index0 > ns.last_query_index") == npos ||
      source.find("loop.last or") == npos || !rest.take_between("{namespace}", with_reasoning) ||
      !rest.take("{strip}\n\n</think>\n\n" + content_mark + "{lstrip}\n"))
    refuse("treats reasoning in a way of its own");
  rest.take(turn + turn + "<|im_end|>\n"); // two branches, for answers without the block
}

void recognize_chat_ml(Remainder& rest, std::string_view source, ChatFormat& format) {
  const std::string start = "<|im_start|>", end = "<|im_end|>\n";
  const std::string turn = start + role_mark + "\n" + content_mark;
  rest.require_ending(start + "assistant\n");
  format.drops_old_reasoning = rest.has("</think>");
  if (format.drops_old_reasoning)
    recognize_reasoning(rest, source, turn);
  rest.take(turn + end);
  rest.take(start + "system\n" + content_mark + end);
  format.default_system_message = rest.take_between(start + "system\n", end);
  if (const auto& message = format.default_system_message;
      message && (message->find('{') != npos || message->find("<|") != npos))
    refuse("computes its default system message");
  const bool looks_for_system_message =
      source.find("'system'") != npos || source.find(R"("system")") != npos;
  if (format.default_system_message && !looks_for_system_message)
    refuse("writes its system message even beside the conversation's");
}

void recognize_llama3(Remainder& rest, const Skeleton& skeleton, std::string_view source,
                      ChatFormat& format) {
  const auto header = [](const std::string& role) {
    return "<|start_header_id|>" + role + "<|end_header_id|>\n\n";
  };
  rest.require_ending(header("assistant"));
  rest.take(header(role_mark) + content_mark + "<|eot_id|>");
  if (const auto dated = rest.take_between(header("system"), date_mark + "\n\n<|eot_id|>")) {
    if (dated->find('{') != npos || !dated->ends_with("Today Date: "))
      refuse("has a system header of its own");
    format.dated_header = *dated;
    if (source.find("strftime_now") == npos)
      format.date = skeleton.date;
    else if (source.find("%d %b %Y") == npos)
      refuse("writes the date in a way of its own");
  }
  rest.take(content_mark); // from copying a message into a variable
}

} // namespace

ChatFormat recognize_chat_template(const TokenizerConfig& config) {
  const Skeleton skeleton = reduce_template(config.chat_template);
  Remainder rest(skeleton.text);
  ChatFormat format;
  format.trims_content = rest.take(trim_mark);
  if (rest.take(bos_mark))
    format.bos_token = config.bos_token;

  if (rest.has("<|im_start|>" + role_mark + "\n" + content_mark + "<|im_end|>\n")) {
    recognize_chat_ml(rest, config.chat_template, format);
  } else if (rest.has("<|start_header_id|>" + role_mark + "<|end_header_id|>\n\n" + content_mark +
                      "<|eot_id|>")) {
    format.family = ChatFormat::Family::llama3;
    recognize_llama3(rest, skeleton, config.chat_template, format);
  } else {
    refuse_family(rest);
  }
  rest.require_empty();
  return format;
}

} // namespace ingot::text
