// Numbers as people write them.
#pragma once

#include <optional>
#include <string_view>

namespace ingot::train {

/// Reads a finite number whose decimal mark is '.' or ','. The other of the two, a space or an
/// apostrophe may stand between thousands. TRUE and FALSE are 1 and 0.
std::optional<double> parse_number(std::string_view text, char decimal_mark);

inline bool is_number(std::string_view text) {
  return parse_number(text, '.') || parse_number(text, ',');
}

/// Whether they differ at most in the case of ASCII letters.
bool equal_but_for_case(std::string_view a, std::string_view b);

} // namespace ingot::train
