// Finds a string or a regular expression in text.
#pragma once

#include "runtime/text/spec.h"

#include <functional>
#include <memory>

struct pcre2_real_code_8;

namespace ingot::text {

/// The members of `\w` as Unicode defines it, to go between a character class's brackets.
inline const std::string word_characters = R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\x{200C}\x{200D})";

class Pattern {
public:
  using OnMatch = std::function<void(std::size_t start, std::size_t end)>;

  /// A regular expression is in Oniguruma's syntax, as in tokenizer.json.
  explicit Pattern(const spec::Pattern& pattern);

  /// From left to right, without overlaps.
  void for_each_match(std::string_view text, const OnMatch& on_match) const;
  std::string replace(std::string_view text, std::string_view replacement) const;

private:
  void for_each_regex_match(std::string_view text, const OnMatch& on_match) const;

  std::string source_;
  std::shared_ptr<pcre2_real_code_8> regex_; ///< null for a plain string
};

} // namespace ingot::text
