// Chat templates. They are programs in Jinja, which is recognised and never run.
#pragma once

#include "runtime/text/format/folder.h"
#include "runtime/text/pipeline/tokenizer.h"

namespace ingot::text {

struct ChatFormat {
  enum class Family { chat_ml, llama3 };

  Family family = Family::chat_ml;
  std::string bos_token; ///< empty unless the conversation starts with it
  bool trims_content = false;
  std::optional<std::string> default_system_message;
  /// Qwen3 keeps the assistant's <think> block only after the latest question.
  bool drops_old_reasoning = false;
  /// Since Llama 3.1 there is always a system message, and it starts with this and a date.
  std::string dated_header;
  std::optional<std::string> date; ///< otherwise today's

  const char* end_of_turn() const {
    return family == Family::chat_ml ? "<|im_end|>" : "<|eot_id|>";
  }
};

/// Fails, saying why, unless all that the template can write is accounted for.
ChatFormat recognize_chat_template(const TokenizerConfig& config);

struct ChatMessage {
  std::string role;
  std::string content;
};

/// `date` replaces the format's.
Ids encode_conversation(const Tokenizer& tokenizer, const ChatFormat& format,
                        std::vector<ChatMessage> messages, const std::optional<std::string>& date);

} // namespace ingot::text
