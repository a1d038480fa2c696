#include "runtime/text/failure.h"
#include "runtime/text/format/read_components.h"
#include "runtime/text/format/tokenizer_json.h"

namespace ingot::text {
namespace {

using Kind = Json::Kind;

std::vector<std::pair<std::string, Id>> read_vocabulary(const Field& field) {
  const std::vector<Json>& members = field.expect(Kind::object).items;
  std::vector<std::pair<std::string, Id>> entries;
  entries.reserve(members.size());
  for (const Json& member : members)
    entries.emplace_back(member.key, Field(member, "an id in vocab").count());
  return entries;
}

/// Each is ["a", "b"] or, in older files, "a b".
std::vector<std::pair<std::string, std::string>> read_merges(const Field& field) {
  const std::vector<Json>& items = field.expect(Kind::array).items;
  std::vector<std::pair<std::string, std::string>> merges;
  merges.reserve(items.size());
  for (const Json& item : items) {
    const std::vector<Json>& parts = item.items;
    const std::size_t space = item.text.find(' ');
    if (item.text.starts_with("#version"))
      continue;
    if (item.kind == Kind::array && parts.size() == 2 && parts[0].kind == Kind::string &&
        parts[1].kind == Kind::string)
      merges.emplace_back(parts[0].text, parts[1].text);
    else if (space != std::string::npos && space == item.text.rfind(' '))
      merges.emplace_back(item.text.substr(0, space), item.text.substr(space + 1));
    else
      field.elements()[&item - items.data()].reject("should be two tokens");
  }
  return merges;
}

spec::Bpe read_bpe(Object& object) {
  if (const auto dropout = object.find("dropout");
      dropout && dropout->expect(Kind::number).number != 0)
    dropout->refuse("dropping merges at random");
  const std::optional<Field> unknown = object.find("unk_token");
  return {.merges = read_merges(object["merges"]),
          .unknown_token = unknown ? std::optional(unknown->text()) : std::nullopt,
          .continuing_prefix = object.text("continuing_subword_prefix", ""),
          .end_of_word_suffix = object.text("end_of_word_suffix", ""),
          .fuse_unknown = object.flag("fuse_unk", false),
          .byte_fallback = object.flag("byte_fallback", false),
          .ignore_merges = object.flag("ignore_merges", false)};
}

/// Older files leave the type to be told from the fields.
std::string implied_model_type(const Json& model) {
  if (model.find("merges"))
    return "BPE";
  if (model.find("max_input_chars_per_word"))
    return "WordPiece";
  const Json* vocabulary = model.find("vocab");
  return vocabulary && vocabulary->kind == Kind::array ? "Unigram" : "WordLevel";
}

void read_model(const Field& field, spec::Tokenizer& tokenizer) {
  Object object(field);
  const std::string type = object.text("type", implied_model_type(field.value()));
  if (type == "BPE")
    tokenizer.model = read_bpe(object);
  else if (type == "WordPiece")
    tokenizer.model =
        spec::WordPiece{object["unk_token"].text(), object["continuing_subword_prefix"].text(),
                        static_cast<std::size_t>(object["max_input_chars_per_word"].count())};
  else
    field.refuse("the type " + in_quotes(type));
  tokenizer.vocabulary = read_vocabulary(object["vocab"]);
  object.refuse_unread();
}

spec::AddedToken read_added_token(const Field& field) {
  Object object(field);
  const bool special = object.flag("special", false);
  spec::AddedToken token{.content = object["content"].text(),
                         .special = special,
                         .normalized = object.flag("normalized", !special),
                         .lstrip = object.flag("lstrip", false),
                         .rstrip = object.flag("rstrip", false),
                         .single_word = object.flag("single_word", false)};
  object.ignore({"id"}); // the package numbers them afresh too
  object.refuse_unread();
  return token;
}

bool read_is_left(Object& object) {
  const std::optional<Field> direction = object.find("direction");
  return direction && direction->choice({"Left", "Right"}) == 0;
}

std::size_t read_length(const Field& field) {
  constexpr std::int32_t max_padding = 1 << 24;
  if (field.count() > max_padding)
    field.refuse("padding to more than " + std::to_string(max_padding) + " tokens");
  return field.count();
}

spec::Truncation read_truncation(const Field& field) {
  Object object(field);
  const Field max_length = object["max_length"];
  // Transformers writes 1e30 for a length without limit.
  const bool is_unlimited = max_length.expect(Kind::number).number > INT32_MAX;
  const spec::Truncation truncation{
      .max_length = is_unlimited ? SIZE_MAX : static_cast<std::size_t>(max_length.count()),
      .strategy = static_cast<spec::Truncation::Strategy>(
          object["strategy"].choice({"LongestFirst", "OnlyFirst", "OnlySecond"})),
      .left = read_is_left(object)};
  object.ignore({"stride"}); // it concerns only the tokens that are cut off
  object.refuse_unread();
  return truncation;
}

spec::Padding read_padding(const Field& field) {
  Object object(field);
  spec::Padding padding{.left = read_is_left(object),
                        .id = object["pad_id"].count(),
                        .type_id = object["pad_type_id"].count()};
  if (const Field strategy = object["strategy"]; strategy.value().kind == Kind::object)
    padding.length = read_length(Object(strategy)["Fixed"]);
  else
    strategy.choice({"BatchLongest"});
  if (const auto multiple = object.find("pad_to_multiple_of"))
    padding.multiple = read_length(*multiple);
  object.ignore({"pad_token"});
  object.refuse_unread();
  return padding;
}

spec::Layout read_layout(const Field& field) {
  std::vector<spec::Layout> layouts;
  read_post_processor(field, layouts);
  if (layouts.size() > 1)
    field.refuse("a Sequence of several processors that add tokens");
  return layouts.empty() ? spec::Layout() : layouts.front();
}

} // namespace

spec::Tokenizer read_tokenizer_json(std::string_view text) {
  const Json json = parse_json(text);
  Object root(Field(json, ""));
  if (const auto version = root.find("version"))
    version->choice({"1.0"});

  spec::Tokenizer tokenizer;
  read_model(root["model"], tokenizer);
  if (const auto field = root.find("added_tokens"))
    for (const Field& element : field->elements())
      tokenizer.added_tokens.push_back(read_added_token(element));
  if (const auto field = root.find("normalizer"))
    read_normalizer(*field, tokenizer.normalizers);
  if (const auto field = root.find("pre_tokenizer"))
    read_pre_tokenizer(*field, tokenizer.pre_tokenizers);
  if (const auto field = root.find("post_processor"))
    tokenizer.layout = read_layout(*field);
  if (const auto field = root.find("truncation"))
    tokenizer.truncation = read_truncation(*field);
  if (const auto field = root.find("padding"))
    tokenizer.padding = read_padding(*field);
  if (const auto field = root.find("decoder"))
    read_decoder(*field, tokenizer.decoders);
  else
    tokenizer.decoders.emplace_back(spec::JoinWithSpaces());
  root.refuse_unread();
  return tokenizer;
}

} // namespace ingot::text
