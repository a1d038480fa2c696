#include "runtime/text/pipeline/vocabulary.h"

#include "runtime/text/failure.h"

#include <bit>

namespace ingot::text {

Vocabulary::Vocabulary(std::vector<std::pair<std::string, Id>> entries)
    : entries_(std::move(entries)), slots_(std::bit_ceil((2 * entries_.size()) + 1)) {
  for (const auto& [text, id] : entries_) {
    if (id < 0 || id >= max_vocabulary_size)
      throw Failure(INGOT_BAD_FILE, "the token " + in_quotes(text) + " has the id " +
                                        std::to_string(id) + ", outside 0 to " +
                                        std::to_string(max_vocabulary_size - 1));
    if (const std::string* other = token(id))
      throw Failure(INGOT_BAD_FILE, "the tokens " + in_quotes(*other) + " and " + in_quotes(text) +
                                        " share the id " + std::to_string(id));
    Slot& slot = slots_[locate(text, hash(text))];
    if (slot.id != no_id)
      throw Failure(INGOT_BAD_FILE, "the vocabulary has the token " + in_quotes(text) + " twice");
    if (id >= end())
      tokens_.resize(id + 1);
    tokens_[id] = &text;
    slot = {hash(text), id};
  }
}

Id Vocabulary::unknown(const std::string& token) const {
  const Id id = find(token);
  if (id == no_id)
    throw Failure(INGOT_BAD_FILE, "the text needs the tokenizer's unk_token " + in_quotes(token) +
                                      ", which is not in its vocabulary");
  return id;
}

} // namespace ingot::text
