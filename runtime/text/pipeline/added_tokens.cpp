#include "runtime/text/pipeline/added_tokens.h"

namespace ingot::text {

AddedTokenFinder::AddedTokenFinder() : nodes_(1) {}

void AddedTokenFinder::add(spec::AddedToken token, Id id) {
  if (token.content.empty())
    return;
  if (token.single_word && !word_character_)
    word_character_.emplace(spec::Pattern{"[" + word_characters + "]", true});
  starts_token_[static_cast<unsigned char>(token.content[0])] = true;
  std::size_t node = 0;
  for (const char byte : token.content) {
    if (child(node, byte) == 0) {
      nodes_[node].children.emplace_back(byte, nodes_.size());
      nodes_.emplace_back();
    }
    node = child(node, byte);
  }
  if (!nodes_[node].entry)
    nodes_[node].entry = entries_.size();
  entries_.push_back({std::move(token), id});
}

void AddedTokenFinder::split(Piece piece, bool plain_text, const OnPiece& on_text,
                             const std::function<void(Id)>& on_token) const {
  const std::string_view text = piece.text;
  std::size_t done = 0;
  for (std::size_t position = 0; position < text.size();) {
    const Entry* entry = starts_token_[static_cast<unsigned char>(text[position])]
                             ? longest_prefix_of(text.substr(position))
                             : nullptr;
    if (!entry) {
      position++;
      continue;
    }
    const spec::AddedToken& token = entry->token;
    std::size_t start = position;
    position += token.content.size();
    if ((plain_text && token.special) || (token.single_word && touches_word(text, start, position)))
      continue;
    if (token.lstrip && start > done)
      start = done + trim_end(text.substr(done, start - done)).size();
    if (start > done)
      on_text(piece.slice(done, start));
    on_token(entry->id);
    if (!token.rstrip)
      done = position;
    else if (position > done) // otherwise the token lies in whitespace that is stripped already
      done = text.size() - trim_start(text.substr(position)).size();
  }
  if (text.size() > done)
    on_text(piece.slice(done, text.size()));
}

std::size_t AddedTokenFinder::child(std::size_t node, char byte) const {
  for (const auto& [label, target] : nodes_[node].children)
    if (label == byte)
      return target;
  return 0;
}

const AddedTokenFinder::Entry* AddedTokenFinder::longest_prefix_of(std::string_view text) const {
  const Entry* longest = nullptr;
  std::size_t node = 0;
  for (const char byte : text) {
    node = child(node, byte);
    if (node == 0)
      break;
    if (nodes_[node].entry)
      longest = &entries_[*nodes_[node].entry];
  }
  return longest;
}

bool AddedTokenFinder::touches_word(std::string_view text, std::size_t start,
                                    std::size_t end) const {
  std::string neighbours;
  if (start > 0)
    append_character(neighbours, previous_character(text, start));
  if (end < text.size())
    append_character(neighbours, next_character(text, end));
  bool found = false;
  word_character_->for_each_match(neighbours, [&](std::size_t, std::size_t) { found = true; });
  return found;
}

} // namespace ingot::text
