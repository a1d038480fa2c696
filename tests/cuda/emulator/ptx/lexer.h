// PTX text as tokens: words, which keep their dots, strings, and single punctuation marks.
#pragma once

#include "tests/cuda/emulator/error.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

namespace ingot::emulator {

[[noreturn]] inline void reject(const std::string& problem, std::string_view text) {
  throw Error{CUDA_ERROR_INVALID_PTX, problem + " '" + std::string(text) + "'"};
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Cheap to copy: a copy is a bookmark.
class Lexer {
public:
  explicit Lexer(std::string_view text = {}) : rest(text) { advance(); }

  /// Empty at the end of the text.
  std::string_view peek() const { return token; }

  std::string_view next() {
    if (token.empty())
      reject("unexpected end of the text after", previous);
    advance();
    return previous;
  }

  bool accept(std::string_view wanted) {
    bool found = token == wanted;
    if (found)
      advance();
    return found;
  }

  void expect(std::string_view wanted) {
    if (!accept(wanted))
      reject("expected '" + std::string(wanted) + "', but found", token);
  }

  bool at_number() const { return token == "-" || (!token.empty() && is_digit(token[0])); }

  /// An integer, or the bits of a float written as 0f... or 0d...
  std::uint64_t number() {
    bool negative = accept("-");
    std::string_view digits = next();
    bool hex = digits.size() > 2 && digits[0] == '0' && digits.find_first_of("xXfFdD", 1) == 1;
    digits.remove_prefix(hex ? 2 : 0);
    digits.remove_suffix(digits.ends_with('U') ? 1 : 0);
    std::uint64_t value = 0;
    const char *first = digits.data(), *last = first + digits.size();
    auto [end, error] = std::from_chars(first, last, value, hex ? 16 : 10);
    if (error != std::errc() || end != last)
      reject("expected a number, but found", previous);
    return negative ? -value : value;
  }

private:
  static bool in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '.' || c == '%' || c == '$';
  }

  /// The length up to and including `closer`, past an opener of `skip` characters.
  std::size_t through(std::string_view closer, std::size_t skip) const {
    std::size_t position = rest.find(closer, skip);
    return position == std::string_view::npos ? rest.size() : position + closer.size();
  }

  void advance() {
    while (!rest.empty()) {
      if (rest.starts_with("//"))
        rest.remove_prefix(through("\n", 2));
      else if (rest.starts_with("/*"))
        rest.remove_prefix(through("*/", 2));
      else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n' || rest[0] == '\r')
        rest.remove_prefix(1);
      else
        break;
    }
    std::size_t length = std::find_if_not(rest.begin(), rest.end(), in_word) - rest.begin();
    if (length == 0 && !rest.empty())
      length = rest[0] == '"' ? through("\"", 1) : 1;
    previous = token;
    token = rest.substr(0, length);
    rest.remove_prefix(length);
  }

  std::string_view rest, token, previous;
};

} // namespace ingot::emulator
