// What the C API's handles point to.
#pragma once

#include "runtime/text/chat/chat.h"

#include <ingot/text.h>

struct ingot_tokenizer {
  explicit ingot_tokenizer(ingot::text::TokenizerSource source);

  ingot::text::Tokenizer pipeline;
  ingot::text::Id bos_id;
  ingot::text::Id eos_id;
  /// A template that is not understood fails only a chat.
  std::variant<ingot::text::ChatFormat, ingot::text::Failure> chat;
};

struct ingot_decoder {
  const ingot::text::Tokenizer& pipeline;
  bool keep_special_tokens;
  ingot::text::TextStream stream;
  std::string text = {}; ///< what the latest call gave
};
