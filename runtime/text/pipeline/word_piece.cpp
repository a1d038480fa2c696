// WordPiece: takes the longest token that fits, again and again.
#include "runtime/text/pipeline/model.h"

#include <algorithm>

namespace ingot::text {
namespace {

class WordPiece final : public Model {
public:
  WordPiece(spec::WordPiece options, const Vocabulary& vocabulary)
      : options_(std::move(options)), vocabulary_(vocabulary) {
    for (Id id = 0; id < vocabulary.end(); id++)
      if (const std::string* token = vocabulary.token(id))
        longest_token_ = std::max(longest_token_, token->size());
  }

  WordEncoder word_encoder() const override {
    return [this, candidate = std::string()](std::string_view word, Ids& ids) mutable {
      const std::size_t before = ids.size();
      if (count_characters(word) > options_.max_characters || !cover(word, candidate, ids)) {
        ids.resize(before);
        ids.push_back(vocabulary_.unknown(options_.unknown_token));
      }
    };
  }

private:
  bool cover(std::string_view word, std::string& candidate, Ids& ids) const {
    for (std::string_view prefix; !word.empty(); prefix = options_.continuing_prefix) {
      std::size_t length = std::min(word.size(), longest_token_);
      candidate.assign(prefix).append(word.substr(0, length));
      Id id = no_id;
      for (; length > 0; length--) {
        if (length < word.size() && is_continuation(word[length]))
          continue;
        id = vocabulary_.find(std::string_view(candidate).substr(0, prefix.size() + length));
        if (id != no_id)
          break;
      }
      if (id == no_id)
        return false;
      ids.push_back(id);
      word.remove_prefix(length);
    }
    return true;
  }

  spec::WordPiece options_;
  const Vocabulary& vocabulary_;
  std::size_t longest_token_ = 0;
};

} // namespace

std::unique_ptr<Model> make_model(spec::WordPiece word_piece, const Vocabulary& vocabulary) {
  return std::make_unique<WordPiece>(std::move(word_piece), vocabulary);
}

} // namespace ingot::text
