#include "runtime/train/wording.h"

#include <array>
#include <charconv>
#include <cmath>

namespace ingot::train {

std::string printable(std::string_view text) {
  std::string clean(text);
  for (char& c : clean)
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7F')
      c = ' ';
  return clean;
}

std::string shown(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
    length--; // not in the middle of a UTF-8 sequence
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::string shown(const std::vector<std::string>& names) {
  constexpr std::size_t most = 12;
  std::string text = names.empty() ? "none" : "";
  for (std::size_t i = 0; i < std::min(names.size(), most); i++)
    text += (i == 0 ? "" : ", ") + shown(names[i]);
  return names.size() > most ? text + " and " + std::to_string(names.size() - most) + " more"
                             : text;
}

std::string number_text(double value, int digits) {
  if (std::isnan(value))
    return "nan"; // whatever its sign
  if (digits == 0 && value == std::trunc(value) && std::abs(value) < 0x1p53)
    return std::to_string(static_cast<std::int64_t>(value));
  std::array<char, 40> text{};
  char *first = text.data(), *last = first + text.size();
  return {first, digits == 0
                     ? std::to_chars(first, last, value).ptr
                     : std::to_chars(first, last, value, std::chars_format::general, digits).ptr};
}

std::string shape_text(const std::vector<std::int64_t>& shape) {
  std::string text;
  for (const std::int64_t extent : shape)
    text += (text.empty() ? "" : ", ") + (extent < 0 ? "any" : std::to_string(extent));
  return "[" + text + "]";
}

} // namespace ingot::train
