#include "runtime/text/unicode.h"

#include "runtime/text/failure.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

namespace ingot::text {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

bool in_categories(char32_t character, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= first && category <= last;
}

int combining_class(utf8proc_int32_t character) {
  return utf8proc_get_property(character)->combining_class;
}

/// A stable sort by combining class. utf8proc's own takes quadratic time.
void order_marks(std::span<utf8proc_int32_t> marks) {
  std::multimap<int, utf8proc_int32_t> ordered;
  for (const utf8proc_int32_t mark : marks)
    ordered.emplace(combining_class(mark), mark);
  std::ranges::transform(ordered, marks.begin(), [](const auto& entry) { return entry.second; });
}

CodePoints decompose(std::string_view text, bool compatible) {
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | (compatible ? UTF8PROC_COMPAT : 0));
  CodePoints result;
  result.reserve(text.size());
  std::array<utf8proc_int32_t, 32> parts{}; // the longest decomposition has 18
  for (std::size_t position = 0; position < text.size();) {
    const auto character = static_cast<utf8proc_int32_t>(next_character(text, position));
    const auto count =
        utf8proc_decompose_char(character, parts.data(), parts.size(), options, nullptr);
    result.insert(result.end(), parts.begin(), parts.begin() + count);
  }
  for (auto marks = result.begin(); marks != result.end();) {
    marks = std::find_if(marks, result.end(), combining_class);
    const auto end = std::find_if_not(marks, result.end(), combining_class);
    if (end - marks > 1)
      order_marks({marks, end});
    marks = end;
  }
  return result;
}

void compose(CodePoints& characters) {
  // utf8proc drops this vowel after a syllable, taking it for an empty final consonant.
  constexpr utf8proc_int32_t jungseong_o_yae = 0x11A7;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
  CodePoints result;
  for (auto start = characters.begin(); start != characters.end();) {
    const auto end = std::find(start + 1, characters.end(), jungseong_o_yae);
    result.insert(result.end(), start,
                  start + utf8proc_normalize_utf32(&*start, end - start, options));
    start = end;
  }
  characters = std::move(result);
}

} // namespace

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

Utf8Prefix scan_utf8(std::string_view bytes) {
  for (std::size_t start = 0; start < bytes.size();) {
    const auto lead = static_cast<unsigned char>(bytes[start]);
    if (lead < 0x80) {
      start++;
      continue;
    }
    if (lead < 0xC2 || lead > 0xF4)
      return {start, 1};
    // The second byte's range rules out overlong forms, surrogates and all above U+10FFFF.
    int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    const std::size_t length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    for (std::size_t i = 1; i < length; i++, low = 0x80, high = 0xBF) {
      if (start + i == bytes.size())
        return {start, 0};
      const auto byte = static_cast<unsigned char>(bytes[start + i]);
      if (byte < low || byte > high)
        return {start, i};
    }
    start += length;
  }
  return {bytes.size(), 0};
}

void require_utf8(std::string_view bytes, std::string_view name) {
  if (const std::size_t valid = scan_utf8(bytes).valid; valid != bytes.size())
    throw Failure(INGOT_INVALID_ARGUMENT,
                  std::string(name) + " is not valid UTF-8 at byte " + std::to_string(valid));
}

bool is_whitespace(char32_t character) {
  if (character <= 0x85)
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0x85;
  return in_categories(character, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_numeric(char32_t character) {
  return in_categories(character, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO);
}

bool is_punctuation(char32_t character) {
  return in_categories(character, UTF8PROC_CATEGORY_PC,
                       character < 0x80 ? UTF8PROC_CATEGORY_SO : UTF8PROC_CATEGORY_PO);
}

bool is_mark(char32_t character) {
  return in_categories(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool is_nonspacing_mark(char32_t character) {
  return in_categories(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MN);
}

bool is_invisible(char32_t character) {
  return in_categories(character, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CO);
}

std::string_view trim_start(std::string_view text, CharacterTest test) {
  for (std::size_t end = 0; !text.empty() && test(next_character(text, end)); end = 0)
    text.remove_prefix(end);
  return text;
}

std::string_view trim_end(std::string_view text, CharacterTest test) {
  for (std::size_t start = text.size(); start > 0 && test(previous_character(text, start));)
    text = text.substr(0, start);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  result += text;
  return result;
}

std::string to_lowercase(std::string_view text) {
  constexpr char32_t capital_i_with_dot = 0x130; // the one letter that becomes two characters
  std::string result;
  result.reserve(text.size());
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character = next_character(text, position);
    if (character == capital_i_with_dot)
      result += "i\u0307";
    else
      append_character(result, utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
  }
  return result;
}

std::string to_normal_form(std::string_view text, NormalForm form) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; }))
    return std::string(text);
  CodePoints characters = decompose(text, form.compatible);
  if (form.composed)
    compose(characters);
  std::string result;
  result.reserve(text.size());
  for (const utf8proc_int32_t character : characters)
    append_character(result, character);
  return result;
}

} // namespace ingot::text
