#include "runtime/text/chat/skeleton.h"

#include "runtime/text/failure.h"
#include "runtime/text/unicode.h"

#include <algorithm>
#include <set>
#include <vector>

namespace ingot::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Word {
  std::string text;
  bool is_string = false;

  bool is(std::string_view name) const { return !is_string && text == name; }
};
using Words = std::vector<Word>;

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

[[noreturn]] void fail_unclosed() {
  throw Failure(INGOT_BAD_FILE, "the chat template has a tag or a string that does not end");
}

std::string take_string(std::string_view& source) {
  std::string text;
  for (std::size_t i = 1; i < source.size(); i++) {
    if (source[i] == source[0]) {
      source.remove_prefix(i + 1);
      return text;
    }
    const bool is_escaped = source[i] == '\\' && i + 1 < source.size();
    i += is_escaped;
    text += is_escaped && source[i] == 'n' ? '\n' : source[i];
  }
  fail_unclosed();
}

/// Takes the rest of a tag, with its end.
Words take_words(std::string_view& source, std::string_view end) {
  Words words;
  while (!(source = trim_start(source)).starts_with(end)) {
    if (source.empty())
      fail_unclosed();
    if (source[0] == '\'' || source[0] == '"') {
      words.push_back({take_string(source), true});
      continue;
    }
    std::size_t length = std::ranges::find_if_not(source, is_name_character) - source.begin();
    if (length == 0)
      next_character(source, length);
    words.push_back({std::string(source.substr(0, length))});
    source.remove_prefix(length);
  }
  source.remove_prefix(end.size());
  return words;
}

/// Whether the branch or loop runs only with tools, or with another setting that is never given.
bool never_runs(const Words& tag) {
  if (tag.size() < 2 || tag[1].is("not"))
    return false;
  const auto first_operand_end =
      std::ranges::find_if(tag, [](const Word& word) { return word.is("and") || word.is("or"); });
  return std::any_of(tag.begin(), first_operand_end, [](const Word& word) {
    return word.text.find("tool") != npos || word.is("enable_thinking");
  });
}

class Reducer {
public:
  Skeleton skeleton;

  void write(std::string_view text) {
    if (std::ranges::find(skipped_, true) == skipped_.end())
      skeleton.text += text;
  }

  void expression(const Words& words, std::size_t start) {
    for (std::size_t i = start; i < words.size(); i++) {
      const auto& [text, is_string] = words[i];
      const bool is_key = i > 0 && words[i - 1].is("[");
      if (is_string && !is_key)
        write(text);
      else if (is_string || (is_name_character(text[0]) && !is_plumbing(text)))
        write("{" + text + "}");
    }
  }

  void statement(const Words& tag) {
    if (tag.empty())
      return;
    if (tag[0].is("if") || tag[0].is("for")) {
      skipped_.push_back(never_runs(tag));
    } else if (!skipped_.empty() && (tag[0].is("elif") || tag[0].is("else"))) {
      skipped_.back() = never_runs(tag);
    } else if (!skipped_.empty() && (tag[0].is("endif") || tag[0].is("endfor"))) {
      skipped_.pop_back();
    } else if (tag[0].is("set") && tag.size() > 3) {
      assign(tag);
    } else if (!tag[0].is("generation") && !tag[0].is("endgeneration")) {
      write("{" + tag[0].text + "}");
    }
  }

private:
  /// Numbers, and the names by which templates reach their messages.
  bool is_plumbing(const std::string& name) const {
    static const std::set<std::string_view> names = {"message", "messages", "true", "none"};
    return (name[0] >= '0' && name[0] <= '9') || names.contains(name) || assigned_.contains(name);
  }

  void assign(const Words& tag) {
    const std::string& name = tag[1].text;
    if (name == "date_string") {
      if (tag[3].is_string)
        skeleton.date = tag[3].text;
      return;
    }
    const bool copies_content =
        (tag.size() == 6 || tag.size() == 7) && tag[3].is("message") && tag[5].text == "content";
    if (name != "content" || !copies_content)
      expression(tag, 3);
    if (name != "content")
      assigned_.insert(name);
  }

  std::vector<bool> skipped_; ///< for each open branch or loop
  std::set<std::string> assigned_;
};

std::size_t find_tag(std::string_view source) {
  std::size_t at = source.find('{');
  while (at != npos && source.substr(at + 1, 1).find_first_of("{%#") == npos)
    at = source.find('{', at + 1);
  return at;
}

} // namespace

// Whitespace goes as in Transformers, which sets Jinja's trim_blocks and lstrip_blocks.
Skeleton reduce_template(std::string_view whole_source) {
  const std::string with_plain_newlines = replace_all(whole_source, "\r\n", "\n");
  std::string_view source = with_plain_newlines;
  if (source.ends_with('\n'))
    source.remove_suffix(1);
  Reducer reducer;
  for (std::size_t at = 0; (at = find_tag(source)) != npos;) {
    const char kind = source[at + 1];
    std::string_view before = source.substr(0, at);
    const std::size_t indent = before.find_last_not_of(" \t") + 1;
    const char* line_start = source.data() + indent;
    if (source.substr(at + 2).starts_with('-'))
      before = trim_end(before);
    else if (kind != '{' && (line_start == with_plain_newlines.data() || line_start[-1] == '\n'))
      before = before.substr(0, indent);
    reducer.write(before);

    source.remove_prefix(at + 2);
    if (source.starts_with('-'))
      source.remove_prefix(1);
    if (kind == '{')
      reducer.expression(take_words(source, "}}"), 0);
    else if (kind == '%')
      reducer.statement(take_words(source, "%}"));
    else if (const std::size_t end = source.find("#}"); end != npos)
      source.remove_prefix(end + 2);
    else
      fail_unclosed();

    const std::ptrdiff_t tag_end = source.data() - with_plain_newlines.data();
    if (with_plain_newlines[tag_end - 3] == '-')
      source = trim_start(source);
    else if (kind != '{' && source.starts_with('\n'))
      source.remove_prefix(1);
  }
  reducer.write(source);
  return std::move(reducer.skeleton);
}

} // namespace ingot::text
