// The whole pipeline, built from a spec. It knows no file format.
#pragma once

#include "runtime/text/failure.h"
#include "runtime/text/pipeline/added_tokens.h"
#include "runtime/text/pipeline/decoder.h"
#include "runtime/text/pipeline/model.h"
#include "runtime/text/pipeline/normalizer.h"
#include "runtime/text/pipeline/post_processor.h"

#include <span>

namespace ingot::text {

/// As in ingot_encode_options.
struct EncodeOptions {
  bool plain_text = false;
  bool bare = false;
  bool truncate_and_pad = false;
  std::size_t max_tokens = 0;
  std::optional<std::string_view> pair = std::nullopt;
};

/// Text is valid UTF-8.
class Tokenizer {
public:
  explicit Tokenizer(spec::Tokenizer spec);

  Encoding encode(std::string_view text, const EncodeOptions& options) const;
  /// Appends the ids of the text alone.
  void tokenize(Piece piece, bool plain_text, Ids& ids) const;

  TextStream start_decoding() const { return decoder_.start(); }
  /// Appends to `text`. Fails before it changes anything if an id is no token.
  void decode(std::span<const Id> ids, bool keep_special, TextStream& stream,
              std::string& text) const;

  /// Or no_id.
  Id find(const std::string& token) const;
  /// Or null.
  const spec::AddedToken* added_token(Id id) const;
  /// One more than the largest id.
  Id size() const { return size_; }

private:
  struct Added {
    spec::AddedToken token;
    std::string text; ///< the content, after the normaliser if the token asks for it
  };

  void add_tokens(const std::vector<spec::AddedToken>& tokens);
  void require_token(Id id, ingot_status status) const;

  Vocabulary vocabulary_;
  Normalizer normalizer_;
  PreTokenizer pre_tokenizer_;
  std::unique_ptr<Model> model_;
  spec::Layout layout_;
  std::optional<spec::Truncation> truncation_;
  std::optional<spec::Padding> padding_;
  Decoder decoder_;
  std::unordered_map<Id, Added> added_;
  std::unordered_map<std::string, Id> added_ids_;
  AddedTokenFinder in_raw_text_, in_normalized_text_;
  Id size_;
};

} // namespace ingot::text
