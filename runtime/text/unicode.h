// UTF-8, and the properties of characters. Text is valid unless a function says that it checks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ingot::text {

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// The character at `position`, which moves past it.
inline char32_t next_character(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80)
    return lead;
  const int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  char32_t character = lead & (0x3F >> following);
  for (int i = 0; i < following; i++)
    character = (character << 6) | (text[position++] & 0x3F);
  return character;
}

/// The character before `position`, which moves to its start.
inline char32_t previous_character(std::string_view text, std::size_t& position) {
  while (is_continuation(text[--position])) {
  }
  std::size_t start = position;
  return next_character(text, start);
}

void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);

/// How unchecked bytes begin: with `valid` bytes of whole characters, and then either `invalid`
/// bytes that one U+FFFD replaces or, if that is 0, at most the start of a character.
struct Utf8Prefix {
  std::size_t valid = 0;
  std::size_t invalid = 0;
};
Utf8Prefix scan_utf8(std::string_view bytes);

/// Fails with INGOT_INVALID_ARGUMENT unless `bytes` is UTF-8. `name` is for the message.
void require_utf8(std::string_view bytes, std::string_view name);

using CharacterTest = bool (*)(char32_t);
bool is_whitespace(char32_t character);
bool is_numeric(char32_t character);
/// Includes all of ASCII's symbols.
bool is_punctuation(char32_t character);
bool is_mark(char32_t character);
bool is_nonspacing_mark(char32_t character);
/// Control, format and private-use characters.
bool is_invisible(char32_t character);

std::string_view trim_start(std::string_view text, CharacterTest test = is_whitespace);
std::string_view trim_end(std::string_view text, CharacterTest test = is_whitespace);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Maps each character alone, so there is no final sigma.
std::string to_lowercase(std::string_view text);

struct NormalForm {
  bool composed = false;
  bool compatible = false;
};
std::string to_normal_form(std::string_view text, NormalForm form);

} // namespace ingot::text
