#include "runtime/text/pipeline/pattern.h"

#include "runtime/text/failure.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>

namespace ingot::text {
namespace {

[[noreturn]] void refuse(std::string_view regex, const std::string& reason) {
  throw Failure(INGOT_UNSUPPORTED, "the regular expression " + in_quotes(regex) + " " + reason);
}

std::string error_text(int code) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

std::string translate_escape(std::string_view regex, char letter, bool in_class) {
  const std::string word = R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc})";
  const std::string outside_class = word + R"(\xB2\xB3\xB9\xBC-\xBE)"; // from its Latin-1 table
  if (letter == 's' || letter == 'S') // PCRE2's own takes in U+180E
    return letter == 's' ? R"(\p{White_Space})" : R"(\P{White_Space})";
  if (letter == 'w')
    return in_class ? word : "[" + outside_class + "]";
  if (letter == 'W' && !in_class)
    return "[^" + outside_class + "]";
  if (letter == 'v')
    return R"(\x0B)";
  if (letter == 'b' && !in_class) {
    const std::string w = "[" + outside_class + "]";
    return "(?:(?<=" + w + ")(?!" + w + ")|(?<!" + w + ")(?=" + w + "))";
  }
  if (std::string_view("WBhH").find(letter) != std::string_view::npos)
    refuse(regex, std::string("uses \\") + letter + ", which is not supported there");
  return {'\\', letter};
}

/// Rewrites, or refuses, what PCRE2 would accept and read differently from Oniguruma.
std::string translate(std::string_view regex) {
  std::string result;
  bool in_class = false;
  for (std::size_t i = 0; i < regex.size(); i++) {
    const std::string_view rest = regex.substr(i);
    if (rest[0] == '\\' && rest.size() > 1) {
      result += translate_escape(regex, regex[++i], in_class);
      continue;
    }
    if (in_class && (rest[0] == '[' || rest.starts_with("&&")))
      refuse(regex, "nests or intersects character classes, which is not supported");
    if (!in_class && rest.starts_with("(?m"))
      refuse(regex, "uses (?m), which is not supported");
    if (!in_class && rest[0] == '{') {
      const std::size_t end = rest.find_first_not_of("0123456789,", 1);
      const bool is_escapes_argument = i >= 2 && regex[i - 2] == '\\';
      if (!is_escapes_argument && end != std::string_view::npos &&
          rest.substr(end).starts_with("}+"))
        refuse(regex, "uses {n,m}+, which is not supported");
      if (rest.starts_with("{,")) {
        result += "{0";
        continue;
      }
    }
    if (rest[0] == '[' || rest[0] == ']')
      in_class = rest[0] == '[';
    result += rest[0];
  }
  return result;
}

} // namespace

Pattern::Pattern(const spec::Pattern& pattern) : source_(pattern.text) {
  if (source_.empty())
    throw Failure(INGOT_UNSUPPORTED, "an empty pattern is not supported");
  if (!pattern.is_regex)
    return;
  const std::string regex = translate(source_);
  int error = 0;
  PCRE2_SIZE offset = 0;
  regex_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(regex.data()), regex.size(),
                             PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C,
                             &error, &offset, nullptr),
               pcre2_code_free);
  if (!regex_ && error == PCRE2_ERROR_HEAP_FAILED)
    throw std::bad_alloc();
  if (!regex_)
    refuse(source_, "does not compile: " + error_text(error));
  // Where the system forbids this, PCRE2 interprets the expression.
  pcre2_jit_compile(regex_.get(), PCRE2_JIT_COMPLETE);
}

void Pattern::for_each_match(std::string_view text, const OnMatch& on_match) const {
  if (regex_) {
    for_each_regex_match(text, on_match);
    return;
  }
  for (std::size_t at = 0; (at = text.find(source_, at)) != std::string_view::npos;
       at += source_.size())
    on_match(at, at + source_.size());
}

void Pattern::for_each_regex_match(std::string_view text, const OnMatch& on_match) const {
  if (text.empty())
    return;
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  if (!match || !context)
    throw std::bad_alloc();
  // Enough to backtrack through the whole text a few times, and not to run away.
  pcre2_set_match_limit(context.get(),
                        std::min<std::uint64_t>(10'000'000 + (16ULL * text.size()), UINT32_MAX));
  const auto search = [&](std::size_t from, std::uint32_t options) {
    return pcre2_match(regex_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), from,
                       options | PCRE2_NO_UTF_CHECK, match.get(), context.get());
  };
  const PCRE2_SIZE* range = pcre2_get_ovector_pointer(match.get());

  std::size_t previous_end = std::string_view::npos;
  for (std::size_t from = 0;;) {
    int outcome = search(from, 0);
    if (outcome == PCRE2_ERROR_JIT_STACKLIMIT)
      outcome = search(from, PCRE2_NO_JIT);
    if (outcome == PCRE2_ERROR_NOMATCH)
      return;
    if (outcome == PCRE2_ERROR_NOMEMORY)
      throw std::bad_alloc();
    if (outcome < 0)
      refuse(source_, "cannot search this text: " + error_text(outcome));
    if (range[1] != previous_end) {
      on_match(range[0], range[1]);
      from = previous_end = range[1];
    } else if (from < text.size()) {
      next_character(text, from); // an empty match that touches the one before does not count
    } else {
      return;
    }
  }
}

std::string Pattern::replace(std::string_view text, std::string_view replacement) const {
  if (!regex_)
    return replace_all(text, source_, replacement);
  std::string result;
  std::size_t copied = 0;
  for_each_match(text, [&](std::size_t start, std::size_t end) {
    result.append(text.substr(copied, start - copied)).append(replacement);
    copied = end;
  });
  result += text.substr(copied);
  return result;
}

} // namespace ingot::text
