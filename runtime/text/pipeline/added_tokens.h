// Finds added tokens in text, which the model then never sees.
#pragma once

#include "runtime/text/pipeline/pattern.h"
#include "runtime/text/pipeline/pre_tokenizer.h"

#include <array>

namespace ingot::text {

class AddedTokenFinder {
public:
  AddedTokenFinder();

  /// `token.content` is the text to find.
  void add(spec::AddedToken token, Id id);

  /// Gives the leftmost, longest tokens and the text between them, in order. With `plain_text`,
  /// special tokens are part of that text.
  void split(Piece piece, bool plain_text, const OnPiece& on_text,
             const std::function<void(Id)>& on_token) const;

private:
  struct Entry {
    spec::AddedToken token;
    Id id;
  };
  /// A node of a trie of bytes. Node 0 is nobody's child, so it stands for none.
  struct Node {
    std::vector<std::pair<char, std::size_t>> children;
    std::optional<std::size_t> entry;
  };

  std::size_t child(std::size_t node, char byte) const;
  const Entry* longest_prefix_of(std::string_view text) const;
  bool touches_word(std::string_view text, std::size_t start, std::size_t end) const;

  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
  std::array<bool, 256> starts_token_{};
  std::optional<Pattern> word_character_; ///< compiled for the first single_word token
};

} // namespace ingot::text
