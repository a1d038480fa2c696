#include "runtime/text/train/train.h"

#include "runtime/text/failure.h"
#include "runtime/text/pipeline/added_tokens.h"
#include "runtime/text/pipeline/byte_level.h"
#include "runtime/text/train/merges.h"

#include <algorithm>
#include <unordered_set>

namespace ingot::text {
namespace {

/// The special tokens and then the alphabet, in the order of the `tokenizers` package's trainer.
std::vector<std::string> first_tokens(const std::vector<std::string>& special_tokens) {
  std::vector<std::string> tokens(256);
  for (std::size_t byte = 0; byte < tokens.size(); byte++)
    append_byte_spelling(tokens[byte], std::string(1, static_cast<char>(byte)));
  std::sort(tokens.begin(), tokens.end());
  std::unordered_set<std::string> taken(tokens.begin(), tokens.end());
  for (const std::string& token : special_tokens)
    if (token.empty() || !taken.insert(token).second)
      throw Failure(INGOT_INVALID_ARGUMENT, "the special token " + in_quotes(token) +
                                                " is empty, repeated or the token of a byte");
  tokens.insert(tokens.begin(), special_tokens.begin(), special_tokens.end());
  return tokens;
}

/// Splits the texts as the trained tokenizer will, so nothing is learned from special tokens.
WordCounts count_words(const std::vector<std::string_view>& texts,
                       const std::vector<std::string>& special_tokens) {
  AddedTokenFinder finder;
  for (const std::string& token : special_tokens)
    finder.add({.content = token}, no_id);
  const PreTokenizer pre_tokenizer({spec::ByteLevel()});
  WordCounts words;
  const OnPiece on_word = [&](Piece word) { words[std::string(word.text)]++; };
  const OnPiece on_text = [&](Piece text) { pre_tokenizer.split(text, on_word); };
  for (const std::string_view text : texts)
    finder.split({text}, false, on_text, [](Id /*special*/) {});
  return words;
}

} // namespace

ByteLevelBpe train_bpe(const std::vector<std::string_view>& texts,
                       const std::vector<std::string>& special_tokens, std::int32_t vocabulary_size,
                       std::int32_t min_frequency) {
  ByteLevelBpe bpe{.tokens = first_tokens(special_tokens), .special_count = special_tokens.size()};
  if (std::cmp_less(vocabulary_size, bpe.tokens.size()) || vocabulary_size > max_vocabulary_size)
    throw Failure(INGOT_OUT_OF_RANGE, "the vocabulary's size is " +
                                          std::to_string(vocabulary_size) + ", but must be from " +
                                          std::to_string(bpe.tokens.size()) +
                                          " (the bytes and the special tokens) to " +
                                          std::to_string(max_vocabulary_size));
  learn_merges(count_words(texts, special_tokens), vocabulary_size, min_frequency, bpe);
  return bpe;
}

} // namespace ingot::text
