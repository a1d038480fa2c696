// The `tokenizers` package's file format.
#pragma once

#include "runtime/text/spec.h"

namespace ingot::text {

spec::Tokenizer read_tokenizer_json(std::string_view text);

/// Byte-level BPE with GPT-2's words. A token's id is its index, and the special ones come first.
struct ByteLevelBpe {
  std::vector<std::string> tokens;
  std::size_t special_count = 0;
  std::vector<std::pair<Id, Id>> merges;
};

std::string write_tokenizer_json(const ByteLevelBpe& bpe);

} // namespace ingot::text
