#include "runtime/text/pipeline/normalizer.h"

#include "runtime/text/pipeline/limits.h"
#include "runtime/text/pipeline/pattern.h"

namespace ingot::text {
namespace {

using Step = Normalizer::Step;

void remove(NormalizedText& piece, CharacterTest test) {
  std::string kept;
  kept.reserve(piece.text.size());
  for (std::size_t position = 0; position < piece.text.size();) {
    if (const char32_t character = next_character(piece.text, position); !test(character))
      append_character(kept, character);
    else if (kept.empty())
      piece.starts_input = false;
  }
  piece.text = std::move(kept);
}

/// The `tokenizers` package's ranges, which leave out U+2B820 to U+2B91F.
bool is_chinese(char32_t c) {
  return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) ||
         (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x2A6DF) ||
         (c >= 0x2A700 && c <= 0x2B81F) || (c >= 0x2B920 && c <= 0x2CEAF) ||
         (c >= 0x2F800 && c <= 0x2FA1F);
}

bool is_noise(char32_t c) {
  return c == 0xFFFD || (is_invisible(c) && c != '\t' && c != '\n' && c != '\r');
}

std::string respace_for_bert(std::string_view text, spec::BertNormalizer options) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character = next_character(text, position);
    if (options.handle_chinese_chars && is_chinese(character)) {
      result += ' ';
      append_character(result, character);
      result += ' ';
    } else {
      append_character(result, options.clean_text && is_whitespace(character) ? U' ' : character);
    }
  }
  return result;
}

Step make_step(NormalForm form) {
  return [form](NormalizedText& piece) { piece.text = to_normal_form(piece.text, form); };
}

Step make_step(spec::Lowercase /*step*/) {
  return [](NormalizedText& piece) { piece.text = to_lowercase(piece.text); };
}

Step make_step(spec::StripAccents /*step*/) {
  return [](NormalizedText& piece) { remove(piece, is_mark); };
}

Step make_step(spec::StripSpaces sides) {
  return [sides](NormalizedText& piece) {
    const std::string_view text = sides.left ? trim_start(piece.text) : piece.text;
    piece.starts_input &= text.size() == piece.text.size();
    piece.text = std::string(sides.right ? trim_end(text) : text);
  };
}

Step make_step(const spec::Replace& step) {
  return [pattern = Pattern(step.pattern), content = step.content](NormalizedText& piece) {
    const std::string_view text = piece.text;
    std::string result;
    std::size_t copied = 0;
    pattern.for_each_match(text, [&](std::size_t start, std::size_t end) {
      // A replacement stands for the last character of its match.
      if (start == 0 && count_characters(text.substr(0, end)) > (content.empty() ? 0U : 1U))
        piece.starts_input = false;
      result.append(text.substr(copied, start - copied)).append(content);
      copied = end;
    });
    piece.text = std::move(result.append(text.substr(copied)));
  };
}

Step make_step(const spec::Prepend& step) {
  return [prefix = step.text](NormalizedText& piece) {
    if (!piece.text.empty())
      piece.text.insert(0, prefix);
  };
}

Step make_step(spec::BertNormalizer options) {
  return [options](NormalizedText& piece) {
    if (options.clean_text)
      remove(piece, is_noise);
    piece.text = respace_for_bert(piece.text, options);
    if (options.strip_accents) {
      piece.text = to_normal_form(piece.text, {});
      remove(piece, is_nonspacing_mark);
    }
    if (options.lowercase)
      piece.text = to_lowercase(piece.text);
  };
}

} // namespace

Normalizer::Normalizer(const std::vector<spec::Normalizer>& steps) {
  require_at_most(max_steps, steps.size(), "normalizers");
  for (const spec::Normalizer& step : steps)
    steps_.push_back(std::visit([](const auto& kind) { return make_step(kind); }, step));
}

NormalizedText Normalizer::operator()(std::string_view text, bool starts_input) const {
  NormalizedText piece{std::string(text), starts_input};
  for (const Step& step : steps_) {
    step(piece);
    require_modest_growth(text.size(), piece.text.size(), "normalizers");
  }
  return piece;
}

} // namespace ingot::text
