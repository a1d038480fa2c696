// Learns BPE's merges from counted words.
#pragma once

#include "runtime/text/format/tokenizer_json.h"

#include <unordered_map>

namespace ingot::text {

/// The words are spelled in the byte-level alphabet.
using WordCounts = std::unordered_map<std::string, std::int64_t>;

/// Extends `bpe`, which has the special tokens and the alphabet. Each step merges the most frequent
/// pair, and among equals the one with the lowest ids.
void learn_merges(const WordCounts& words, std::size_t vocabulary_size, std::int64_t min_frequency,
                  ByteLevelBpe& bpe);

} // namespace ingot::text
