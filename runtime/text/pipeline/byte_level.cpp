#include "runtime/text/pipeline/byte_level.h"

#include "runtime/text/unicode.h"

#include <array>

namespace ingot::text {
namespace {

struct Alphabet {
  std::array<char32_t, 256> character_of_byte{};
  std::array<int, 256 + 68> byte_of_character{}; ///< -1 outside the alphabet
};

/// Latin-1's visible characters spell themselves, and the 68 others follow from U+0100.
constexpr Alphabet alphabet = [] {
  Alphabet result;
  result.byte_of_character.fill(-1);
  char32_t spare = 256;
  for (int byte = 0; byte < 256; byte++) {
    const bool visible = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    const char32_t character = visible ? static_cast<char32_t>(byte) : spare++;
    result.character_of_byte[byte] = character;
    result.byte_of_character[character] = byte;
  }
  return result;
}();

} // namespace

void append_byte_spelling(std::string& spelling, std::string_view bytes) {
  for (const char byte : bytes)
    append_character(spelling, alphabet.character_of_byte[static_cast<unsigned char>(byte)]);
}

void append_spelled_bytes(std::string& bytes, std::string_view token) {
  const std::size_t start = bytes.size();
  for (std::size_t position = 0; position < token.size();) {
    const char32_t character = next_character(token, position);
    if (character >= alphabet.byte_of_character.size() ||
        alphabet.byte_of_character[character] < 0) {
      bytes.resize(start);
      bytes += token;
      return;
    }
    bytes += static_cast<char>(alphabet.byte_of_character[character]);
  }
}

} // namespace ingot::text
