#include "runtime/text/pipeline/vocabulary.h"

#include "runtime/text/failure.h"

namespace ingot::text {

Vocabulary::Vocabulary(std::vector<std::pair<std::string, Id>> entries)
    : entries_(std::move(entries)) {
  ids_.reserve(entries_.size());
  for (const auto& [text, id] : entries_) {
    if (id < 0 || id >= max_vocabulary_size)
      throw Failure(INGOT_BAD_FILE, "the token " + in_quotes(text) + " has the id " +
                                        std::to_string(id) + ", outside 0 to " +
                                        std::to_string(max_vocabulary_size - 1));
    if (const std::string* other = token(id))
      throw Failure(INGOT_BAD_FILE, "the tokens " + in_quotes(*other) + " and " + in_quotes(text) +
                                        " share the id " + std::to_string(id));
    if (!ids_.emplace(text, id).second)
      throw Failure(INGOT_BAD_FILE, "the vocabulary has the token " + in_quotes(text) + " twice");
    if (id >= end())
      tokens_.resize(id + 1);
    tokens_[id] = &text;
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
