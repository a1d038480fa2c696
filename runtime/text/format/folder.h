// Reads the tokenizer's files in a Hugging Face folder.
#pragma once

#include "runtime/text/spec.h"

namespace ingot::text {

/// What lies beside a tokenizer. A string is empty where the files do not say.
struct TokenizerConfig {
  std::string bos_token;
  std::string eos_token;
  std::string chat_template;
  std::string chat_template_origin; ///< for messages
};

struct TokenizerSource {
  std::string origin; ///< for messages
  spec::Tokenizer spec;
  TokenizerConfig config;
};

/// See ingot_tokenizer_open().
TokenizerSource read_tokenizer_files(const std::string& path);

} // namespace ingot::text
