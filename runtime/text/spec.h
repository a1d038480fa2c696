// A tokenizer as plain data: what a file format's reader makes, and a Tokenizer is built from. The
// components and their fields mean what they do in tokenizer.json.
#pragma once

#include "runtime/text/unicode.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace ingot::text {

using Id = std::int32_t;
using Ids = std::vector<Id>;
inline constexpr Id no_id = -1;
inline constexpr Id max_vocabulary_size = 1 << 22;

namespace spec {

struct Pattern {
  std::string text;
  bool is_regex = false;
};

// ---- Normalisers ----

struct Lowercase {};
struct StripAccents {};
struct StripSpaces {
  bool left = true;
  bool right = true;
};
struct Replace {
  Pattern pattern;
  std::string content;
};
struct Prepend {
  std::string text;
};
struct BertNormalizer {
  bool clean_text = true;
  bool handle_chinese_chars = true;
  bool strip_accents = true;
  bool lowercase = true;
};
using Normalizer = std::variant<NormalForm, Lowercase, StripAccents, StripSpaces, Replace, Prepend,
                                BertNormalizer>;

// ---- Pre-tokenizers ----

/// What becomes of the delimiters.
enum class Behavior { removed, isolated, merged_with_previous, merged_with_next, contiguous };
enum class PrependScheme { always, first, never };

struct Split {
  Pattern pattern;
  Behavior behavior = Behavior::isolated;
  bool invert = false;
};
/// Each character that passes the test is a delimiter.
struct SplitCharacters {
  CharacterTest test = nullptr;
  Behavior behavior = Behavior::isolated;
};
/// Runs of word characters, and runs of others that are not whitespace.
struct SplitWords {};
struct ByteLevel {
  bool add_prefix_space = false;
  bool use_regex = true;
};
struct Metaspace {
  std::string replacement;
  PrependScheme prepend = PrependScheme::always;
  bool split = true;
};
using PreTokenizer = std::variant<Split, SplitCharacters, SplitWords, ByteLevel, Metaspace>;

// ---- Models ----

struct Bpe {
  std::vector<std::pair<std::string, std::string>> merges; ///< the earliest applies first
  std::optional<std::string> unknown_token;
  std::string continuing_prefix;
  std::string end_of_word_suffix;
  bool fuse_unknown = false;
  bool byte_fallback = false;
  bool ignore_merges = false;
};
struct WordPiece {
  std::string unknown_token;
  std::string continuing_prefix;
  std::size_t max_characters = 100;
};

struct AddedToken {
  std::string content;
  bool special = false;
  bool normalized = false;
  bool lstrip = false;
  bool rstrip = false;
  bool single_word = false;
};

// ---- After the model ----

/// A part of the output: one of the texts, or tokens of the post-processor's own.
struct Slot {
  enum class Source { first, second, fixed };
  Source source = Source::fixed;
  std::int32_t type_id = 0;
  Ids ids = {};
};
struct Layout {
  std::vector<Slot> single = {{Slot::Source::first, 0}};
  std::vector<Slot> pair = {{Slot::Source::first, 0}, {Slot::Source::second, 1}};
};

struct Truncation {
  enum class Strategy { longest_first, only_first, only_second };
  std::size_t max_length = 0;
  Strategy strategy = Strategy::longest_first;
  bool left = false;
};
struct Padding {
  std::size_t length = 0; ///< 0 stands for the encoding's own
  std::size_t multiple = 0;
  bool left = false;
  Id id = 0;
  std::int32_t type_id = 0;
};

// ---- Decoders ----

struct ByteFallback {};
struct Fuse {};
struct StripCharacter {
  std::string character;
  std::size_t start = 0;
  std::size_t stop = 0;
};
struct JoinWordPieces {
  std::string prefix;
  bool cleanup = true;
};
struct JoinWithSpaces {};
using Decoder = std::variant<ByteLevel, ByteFallback, Fuse, StripCharacter, Replace, Metaspace,
                             JoinWordPieces, JoinWithSpaces>;

/// All strings are valid UTF-8.
struct Tokenizer {
  std::vector<std::pair<std::string, Id>> vocabulary;
  /// One that the vocabulary lacks takes the next id.
  std::vector<AddedToken> added_tokens;
  std::vector<Normalizer> normalizers;
  std::vector<PreTokenizer> pre_tokenizers;
  std::variant<Bpe, WordPiece> model;
  Layout layout;
  std::optional<Truncation> truncation;
  std::optional<Padding> padding;
  std::vector<Decoder> decoders;
};

} // namespace spec
} // namespace ingot::text
