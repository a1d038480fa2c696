// GPT-2's alphabet, which spells each byte as a visible character.
#pragma once

#include <string>
#include <string_view>

namespace ingot::text {

void append_byte_spelling(std::string& spelling, std::string_view bytes);

/// A token with a character from outside the alphabet, as an added one may be, stands for itself.
void append_spelled_bytes(std::string& bytes, std::string_view token);

} // namespace ingot::text
