#include "runtime/text/format/read_components.h"

#include "runtime/text/failure.h"

namespace ingot::text {
namespace {

using spec::Behavior;
using Source = spec::Slot::Source;

spec::Pattern read_pattern(const Field& field) {
  Object object(field);
  const std::optional<Field> regex = object.find("Regex");
  spec::Pattern pattern{regex ? regex->text() : object["String"].text(), regex.has_value()};
  object.refuse_unread();
  return pattern;
}

/// What a step puts into a text, perhaps at each character.
std::string read_insertion(const Field& field) {
  constexpr std::size_t max_bytes = 256;
  if (field.text().size() > max_bytes)
    field.refuse("a text of more than " + std::to_string(max_bytes) + " bytes");
  return field.text();
}

spec::Replace read_replace(Object& object) {
  return {read_pattern(object["pattern"]), read_insertion(object["content"])};
}

Behavior read_behavior(const Field& field) {
  return static_cast<Behavior>(
      field.choice({"Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"}));
}

spec::ByteLevel read_byte_level(Object& object) {
  object.ignore({"trim_offsets"});
  return {object.flag("add_prefix_space", true), object.flag("use_regex", true)};
}

spec::Metaspace read_metaspace(Object& object) {
  spec::Metaspace step{.replacement = object["replacement"].character(),
                       .split = object.flag("split", true)};
  if (const auto scheme = object.find("prepend_scheme"))
    step.prepend = static_cast<spec::PrependScheme>(scheme->choice({"always", "first", "never"}));
  if (!object.flag("add_prefix_space", true))
    step.prepend = spec::PrependScheme::never;
  object.ignore({"str_rep"});
  return step;
}

spec::BertNormalizer read_bert_normalizer(Object& object) {
  const bool lowercase = object.flag("lowercase", true);
  return {object.flag("clean_text", true), object.flag("handle_chinese_chars", true),
          object.flag("strip_accents", lowercase), lowercase};
}

/// Of a token given as ["[CLS]", 101].
Id read_named_id(const Field& field) {
  const std::vector<Field> parts = field.elements();
  if (parts.size() != 2)
    field.reject("should be a token and its id");
  return parts[1].count();
}

spec::Layout read_bert_layout(Object& object) {
  const Id cls = read_named_id(object["cls"]), sep = read_named_id(object["sep"]);
  spec::Layout layout;
  layout.single = {{Source::fixed, 0, {cls}}, {Source::first, 0}, {Source::fixed, 0, {sep}}};
  layout.pair = layout.single;
  layout.pair.push_back({Source::second, 1});
  layout.pair.push_back({Source::fixed, 1, {sep}});
  return layout;
}

spec::Layout read_roberta_layout(Object& object) {
  object.ignore({"trim_offsets", "add_prefix_space"});
  spec::Layout layout = read_bert_layout(object);
  spec::Slot& separator = layout.pair[2];
  separator.ids.resize(2, Id{separator.ids[0]});
  for (spec::Slot& slot : layout.pair)
    slot.type_id = 0;
  return layout;
}

std::vector<spec::Slot> read_slots(const Field& field, const Field& special_tokens) {
  constexpr std::size_t max_slots = 64;
  if (field.elements().size() > max_slots)
    field.refuse("a template of more than " + std::to_string(max_slots) + " parts");
  std::vector<spec::Slot> slots;
  for (const Field& element : field.elements()) {
    Object piece(element);
    const std::optional<Field> special = piece.find("SpecialToken");
    Object details(special ? *special : piece["Sequence"]);
    spec::Slot& slot = slots.emplace_back();
    slot.type_id = details["type_id"].count();
    if (special)
      for (const Field& id : Object(Object(special_tokens)[details["id"].text()])["ids"].elements())
        slot.ids.push_back(id.count());
    else
      slot.source = static_cast<Source>(details["id"].choice({"A", "B"}));
    details.refuse_unread();
    piece.refuse_unread();
  }
  return slots;
}

spec::Layout read_template(Object& object) {
  const Field special_tokens = object["special_tokens"];
  return {read_slots(object["single"], special_tokens), read_slots(object["pair"], special_tokens)};
}

} // namespace

void read_normalizer(const Field& field, std::vector<spec::Normalizer>& steps) {
  Object object(field);
  const std::string type = object["type"].text();
  if (type == "Sequence")
    for (const Field& element : object["normalizers"].elements())
      read_normalizer(element, steps);
  else if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD")
    steps.emplace_back(NormalForm{.composed = type.back() == 'C', .compatible = type[2] == 'K'});
  else if (type == "Lowercase")
    steps.emplace_back(spec::Lowercase());
  else if (type == "StripAccents")
    steps.emplace_back(spec::StripAccents());
  else if (type == "Strip")
    steps.emplace_back(
        spec::StripSpaces{object["strip_left"].flag(), object["strip_right"].flag()});
  else if (type == "Replace")
    steps.emplace_back(read_replace(object));
  else if (type == "Prepend")
    steps.emplace_back(spec::Prepend{read_insertion(object["prepend"])});
  else if (type == "BertNormalizer")
    steps.emplace_back(read_bert_normalizer(object));
  else
    field.refuse("the type " + in_quotes(type));
  object.refuse_unread();
}

void read_pre_tokenizer(const Field& field, std::vector<spec::PreTokenizer>& steps) {
  const auto split_at = [&](CharacterTest test, Behavior behavior) {
    steps.emplace_back(spec::SplitCharacters{test, behavior});
  };
  Object object(field);
  const std::string type = object["type"].text();
  if (type == "Sequence") {
    for (const Field& element : object["pretokenizers"].elements())
      read_pre_tokenizer(element, steps);
  } else if (type == "ByteLevel") {
    steps.emplace_back(read_byte_level(object));
  } else if (type == "Split") {
    steps.emplace_back(spec::Split{read_pattern(object["pattern"]),
                                   read_behavior(object["behavior"]),
                                   object.flag("invert", false)});
  } else if (type == "Metaspace") {
    steps.emplace_back(read_metaspace(object));
  } else if (type == "Digits") {
    split_at(is_numeric,
             object["individual_digits"].flag() ? Behavior::isolated : Behavior::contiguous);
  } else if (type == "Punctuation") {
    const std::optional<Field> behavior = object.find("behavior");
    split_at(is_punctuation, behavior ? read_behavior(*behavior) : Behavior::isolated);
  } else if (type == "Whitespace") {
    steps.emplace_back(spec::SplitWords());
  } else if (type == "WhitespaceSplit") {
    split_at(is_whitespace, Behavior::removed);
  } else if (type == "BertPreTokenizer") {
    split_at(is_whitespace, Behavior::removed);
    split_at(is_punctuation, Behavior::isolated);
  } else {
    field.refuse("the type " + in_quotes(type));
  }
  object.refuse_unread();
}

void read_post_processor(const Field& field, std::vector<spec::Layout>& layouts) {
  Object object(field);
  const std::string type = object["type"].text();
  if (type == "Sequence")
    for (const Field& element : object["processors"].elements())
      read_post_processor(element, layouts);
  else if (type == "ByteLevel")
    read_byte_level(object); // it adjusts only offsets into the text
  else if (type == "TemplateProcessing")
    layouts.push_back(read_template(object));
  else if (type == "BertProcessing")
    layouts.push_back(read_bert_layout(object));
  else if (type == "RobertaProcessing")
    layouts.push_back(read_roberta_layout(object));
  else
    field.refuse("the type " + in_quotes(type));
  object.refuse_unread();
}

void read_decoder(const Field& field, std::vector<spec::Decoder>& steps) {
  Object object(field);
  const std::string type = object["type"].text();
  if (type == "Sequence")
    for (const Field& element : object["decoders"].elements())
      read_decoder(element, steps);
  else if (type == "ByteLevel")
    steps.emplace_back(read_byte_level(object));
  else if (type == "ByteFallback")
    steps.emplace_back(spec::ByteFallback());
  else if (type == "Fuse")
    steps.emplace_back(spec::Fuse());
  else if (type == "Strip")
    steps.emplace_back(spec::StripCharacter{object["content"].character(),
                                            static_cast<std::size_t>(object["start"].count()),
                                            static_cast<std::size_t>(object["stop"].count())});
  else if (type == "Replace")
    steps.emplace_back(read_replace(object));
  else if (type == "Metaspace")
    steps.emplace_back(read_metaspace(object));
  else if (type == "WordPiece")
    steps.emplace_back(spec::JoinWordPieces{object["prefix"].text(), object["cleanup"].flag()});
  else
    field.refuse("the type " + in_quotes(type));
  object.refuse_unread();
}

} // namespace ingot::text
