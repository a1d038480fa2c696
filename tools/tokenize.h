// The `tokenize` command.
#pragma once

#include <ingot/text.hpp>

#include <ostream>

namespace ingot::tools {

struct TokenizeOptions {
  std::string tokenizer, text_file, output;
  bool special_tokens = false;
};

/// A file's tokens, which are the same whichever way its lines end.
std::vector<std::int32_t> read_tokens(const runtime::Tokenizer& tokenizer, const std::string& path,
                                      const runtime::EncodeOptions& options);

/// Writes a text's tokens as an .npy file of i32 [count], and names that on `out`.
void tokenize(const TokenizeOptions& options, std::ostream& out);

} // namespace ingot::tools
