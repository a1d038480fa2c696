// Turns a word into tokens.
#pragma once

#include "runtime/text/pipeline/vocabulary.h"

#include <functional>
#include <memory>

namespace ingot::text {

class Model {
public:
  /// Appends a word's ids. It keeps its memory from word to word, so each thread needs its own.
  using WordEncoder = std::function<void(std::string_view word, Ids& ids)>;

  virtual ~Model() = default;
  virtual WordEncoder word_encoder() const = 0;
};

/// The vocabulary outlives the model.
std::unique_ptr<Model> make_model(spec::Bpe bpe, const Vocabulary& vocabulary);
std::unique_ptr<Model> make_model(spec::WordPiece word_piece, const Vocabulary& vocabulary);

} // namespace ingot::text
