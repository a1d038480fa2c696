// Trains a byte-level BPE tokenizer. See ingot_train_bpe().
#pragma once

#include "runtime/text/format/tokenizer_json.h"

namespace ingot::text {

ByteLevelBpe train_bpe(const std::vector<std::string_view>& texts,
                       const std::vector<std::string>& special_tokens, std::int32_t vocabulary_size,
                       std::int32_t min_frequency);

} // namespace ingot::text
