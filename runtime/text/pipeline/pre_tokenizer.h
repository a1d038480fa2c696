// Splits text into words, which no token crosses.
#pragma once

#include "runtime/text/spec.h"

#include <functional>

namespace ingot::text {

/// Never empty, and valid only during the call that is given it.
struct Piece {
  std::string_view text;
  bool starts_input = false;

  Piece slice(std::size_t start, std::size_t end) const {
    return {text.substr(start, end - start), starts_input && start == 0};
  }
};
using OnPiece = std::function<void(Piece)>;

class PreTokenizer {
public:
  using Step = std::function<void(Piece, const OnPiece&)>;

  explicit PreTokenizer(const std::vector<spec::PreTokenizer>& steps);
  void split(Piece piece, const OnPiece& on_word) const { split_from(0, piece, on_word); }

private:
  void split_from(std::size_t step, Piece piece, const OnPiece& on_word) const;

  std::vector<Step> steps_;
};

} // namespace ingot::text
