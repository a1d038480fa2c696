#include "runtime/train/csv/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace ingot::train {
namespace {

constexpr std::size_t longest_number = 400;

/// Copies the parts of a number that from_chars() knows.
class Scanner {
public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool skip(std::string_view token) {
    const bool is_next = rest_.starts_with(token);
    rest_.remove_prefix(is_next ? token.size() : 0);
    return is_next;
  }
  void put(char c) { plain_[length_++] = c; }

  void sign() {
    if (skip("-") || skip("\u2212"))
      put('-');
    else
      skip("+");
  }

  std::size_t digits() {
    std::size_t count = 0;
    for (; count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9'; count++)
      put(rest_[count]);
    rest_.remove_prefix(count);
    return count;
  }

  /// False if its digits are in groups, but not those of thousands.
  bool whole_part(std::string_view other_mark) {
    const bool starts_with_zero = rest_.starts_with('0');
    const std::size_t leading = digits();
    if (leading == 0 || leading > 3 || starts_with_zero)
      return true;
    for (const std::string_view gap :
         std::array<std::string_view, 6>{other_mark, " ", "'", "\u00A0", "\u202F", "\u2019"}) {
      if (!rest_.starts_with(gap))
        continue;
      while (skip(gap))
        if (digits() != 3)
          return false;
      break;
    }
    return true;
  }

  std::optional<double> value() const {
    double number = 0;
    const auto [end, error] = std::from_chars(plain_.data(), plain_.data() + length_, number);
    if (!rest_.empty() || error != std::errc() || end != plain_.data() + length_)
      return std::nullopt;
    return number;
  }

private:
  std::string_view rest_;
  std::array<char, longest_number> plain_;
  std::size_t length_ = 0;
};

} // namespace

bool equal_but_for_case(std::string_view a, std::string_view b) {
  auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  if (equal_but_for_case(text, "true") || equal_but_for_case(text, "false"))
    return equal_but_for_case(text, "true");
  if (text.size() > longest_number)
    return std::nullopt;
  Scanner scanner(text);
  scanner.sign();
  if (!scanner.whole_part(decimal_mark == '.' ? "," : "."))
    return std::nullopt;
  if (scanner.skip({&decimal_mark, 1})) {
    scanner.put('.');
    scanner.digits();
  }
  if (scanner.skip("e") || scanner.skip("E")) {
    scanner.put('e');
    scanner.sign();
    scanner.digits();
  }
  return scanner.value();
}

} // namespace ingot::train
