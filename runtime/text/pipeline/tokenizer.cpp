#include "runtime/text/pipeline/tokenizer.h"

#include <algorithm>

namespace ingot::text {

Tokenizer::Tokenizer(spec::Tokenizer spec)
    : vocabulary_(std::move(spec.vocabulary)), normalizer_(spec.normalizers),
      pre_tokenizer_(spec.pre_tokenizers),
      model_(std::visit([&](auto& model) { return make_model(std::move(model), vocabulary_); },
                        spec.model)),
      layout_(std::move(spec.layout)), truncation_(spec.truncation), padding_(spec.padding),
      decoder_(spec.decoders), size_(vocabulary_.end()) {
  add_tokens(spec.added_tokens);
  concerning("the post-processor", [&] {
    for (const auto* slots : {&layout_.single, &layout_.pair})
      for (const spec::Slot& slot : *slots)
        for (const Id id : slot.ids)
          require_token(id, INGOT_BAD_FILE);
  });
}

void Tokenizer::add_tokens(const std::vector<spec::AddedToken>& tokens) {
  Id next = vocabulary_.count();
  Ids order;
  for (const spec::AddedToken& token : tokens) {
    if (token.content.empty())
      continue;
    Id id = find(token.content);
    if (id == no_id && vocabulary_.token(id = next++))
      throw Failure(INGOT_BAD_FILE, "the added token " + in_quotes(token.content) +
                                        " would take the id " + std::to_string(id) +
                                        ", which the vocabulary uses");
    if (added_ids_.emplace(token.content, id).second)
      order.push_back(id);
    added_[id] = {token, token.normalized ? normalizer_(token.content).text : token.content};
    size_ = std::max(size_, id + 1);
  }
  for (const Id id : order) {
    spec::AddedToken sought = added_[id].token;
    sought.content = added_[id].text;
    AddedTokenFinder& finder = sought.normalized ? in_normalized_text_ : in_raw_text_;
    finder.add(std::move(sought), id);
  }
}

Encoding Tokenizer::encode(std::string_view text, const EncodeOptions& options) const {
  TextIds texts;
  tokenize({text, true}, options.plain_text, texts.first);
  if (options.pair)
    tokenize({*options.pair, true}, options.plain_text, texts.second.emplace());

  std::optional<spec::Truncation> truncation;
  if (options.truncate_and_pad)
    truncation = truncation_;
  if (options.max_tokens > 0) {
    truncation = truncation.value_or(spec::Truncation());
    truncation->max_length = options.max_tokens;
  }
  Encoding encoding = lay_out(std::move(texts), layout_, options.bare, truncation);
  if (options.truncate_and_pad && padding_) {
    spec::Padding padding = *padding_;
    if (options.max_tokens > 0 && padding.length > 0)
      padding.length = options.max_tokens;
    pad(encoding, padding);
  }
  return encoding;
}

void Tokenizer::tokenize(Piece piece, bool plain_text, Ids& ids) const {
  const Model::WordEncoder encode_word = model_->word_encoder();
  const std::function<void(Id)> on_token = [&](Id id) { ids.push_back(id); };
  const OnPiece on_word = [&](Piece word) { encode_word(word.text, ids); };
  const OnPiece on_normalized = [&](Piece text) { pre_tokenizer_.split(text, on_word); };
  const OnPiece on_raw = [&](Piece raw) {
    const auto [text, starts_input] = normalizer_(raw.text, raw.starts_input);
    in_normalized_text_.split({text, starts_input}, plain_text, on_normalized, on_token);
  };
  in_raw_text_.split(piece, plain_text, on_raw, on_token);
}

void Tokenizer::decode(std::span<const Id> ids, bool keep_special, TextStream& stream,
                       std::string& text) const {
  for (const Id id : ids)
    require_token(id, INGOT_OUT_OF_RANGE);
  for (const Id id : ids) {
    const auto added = added_.find(id);
    if (added == added_.end())
      stream.push(*vocabulary_.token(id), text);
    else if (keep_special || !added->second.token.special)
      stream.push(added->second.text, text);
  }
}

Id Tokenizer::find(const std::string& token) const {
  const auto added = added_ids_.find(token);
  return added == added_ids_.end() ? vocabulary_.find(token) : added->second;
}

const spec::AddedToken* Tokenizer::added_token(Id id) const {
  const auto added = added_.find(id);
  return added == added_.end() ? nullptr : &added->second.token;
}

void Tokenizer::require_token(Id id, ingot_status status) const {
  if (!vocabulary_.token(id) && !added_.contains(id))
    throw Failure(status, "no token has the id " + std::to_string(id) +
                              "; the vocabulary's ids are below " + std::to_string(size_));
}

} // namespace ingot::text
