#include "runtime/text/pipeline/pre_tokenizer.h"

#include "runtime/text/pipeline/byte_level.h"
#include "runtime/text/pipeline/limits.h"
#include "runtime/text/pipeline/pattern.h"

namespace ingot::text {
namespace {

using spec::Behavior;
using Step = PreTokenizer::Step;

/// Each may make a text several times as long.
constexpr std::size_t max_rewriting_steps = 4;

/// Takes the matches in a piece from left to right, and gives the parts that they cut it into.
class Cutter {
public:
  Cutter(Piece piece, Behavior behavior, bool invert, const OnPiece& on_part)
      : piece_(piece), behavior_(behavior), invert_(invert), on_part_(on_part) {}

  void match(std::size_t start, std::size_t end) {
    if (start > end_)
      extend(start, invert_);
    extend(end, !invert_);
  }

  void finish() {
    if (piece_.text.size() > end_)
      extend(piece_.text.size(), invert_);
    emit();
  }

private:
  bool joins_previous(bool is_delimiter) const {
    switch (behavior_) {
    case Behavior::merged_with_previous:
      return is_delimiter && !after_delimiter_;
    case Behavior::merged_with_next:
      return !is_delimiter && after_delimiter_;
    case Behavior::contiguous:
      return is_delimiter == after_delimiter_;
    default:
      return false;
    }
  }

  void extend(std::size_t end, bool is_delimiter) {
    if (!joins_previous(is_delimiter))
      emit();
    end_ = end;
    after_delimiter_ = is_delimiter;
  }

  void emit() {
    if (end_ > start_ && !(behavior_ == Behavior::removed && after_delimiter_))
      on_part_(piece_.slice(start_, end_));
    start_ = end_;
  }

  Piece piece_;
  Behavior behavior_;
  bool invert_;
  const OnPiece& on_part_;
  std::size_t start_ = 0, end_ = 0; ///< of the part that may still grow
  bool after_delimiter_ = false;
};

Step make_step(const spec::Split& step) {
  return [pattern = Pattern(step.pattern), behavior = step.behavior,
          invert = step.invert](Piece piece, const OnPiece& on_part) {
    Cutter cutter(piece, behavior, invert, on_part);
    pattern.for_each_match(piece.text,
                           [&](std::size_t start, std::size_t end) { cutter.match(start, end); });
    cutter.finish();
  };
}

Step make_step(spec::SplitCharacters step) {
  return [step](Piece piece, const OnPiece& on_part) {
    Cutter cutter(piece, step.behavior, false, on_part);
    for (std::size_t start = 0, end = 0; start < piece.text.size(); start = end)
      if (step.test(next_character(piece.text, end)))
        cutter.match(start, end);
    cutter.finish();
  };
}

Step make_step(spec::SplitWords /*step*/) {
  const std::string regex = "[" + word_characters + "]+|[^" + word_characters + R"(\s]+)";
  return make_step(spec::Split{{regex, true}, Behavior::removed, true});
}

Step make_step(spec::ByteLevel step) {
  const char* gpt2_words =
      R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";
  const Step split = step.use_regex ? make_step(spec::Split{{gpt2_words, true}}) : Step();
  return [step, split](Piece piece, const OnPiece& on_part) {
    std::string prefixed, spelling;
    if (step.add_prefix_space && !piece.text.starts_with(' '))
      piece.text = prefixed.append(" ").append(piece.text);
    const auto spell = [&](Piece word) {
      spelling.clear();
      append_byte_spelling(spelling, word.text);
      on_part({spelling, word.starts_input});
    };
    if (split)
      split(piece, spell);
    else
      spell(piece);
  };
}

Step make_step(const spec::Metaspace& step) {
  const Step split =
      step.split ? make_step(spec::Split{{step.replacement}, Behavior::merged_with_next}) : Step();
  return [step, split](Piece piece, const OnPiece& on_part) {
    std::string text = replace_all(piece.text, " ", step.replacement);
    const bool prepends = step.prepend == spec::PrependScheme::always ||
                          (step.prepend == spec::PrependScheme::first && piece.starts_input);
    if (prepends && !text.starts_with(step.replacement))
      text.insert(0, step.replacement);
    piece.text = text;
    if (split)
      split(piece, on_part);
    else
      on_part(piece);
  };
}

} // namespace

PreTokenizer::PreTokenizer(const std::vector<spec::PreTokenizer>& steps) {
  require_at_most(max_steps, steps.size(), "pre-tokenizers");
  std::size_t rewriting = 0;
  for (const spec::PreTokenizer& step : steps) {
    steps_.push_back(std::visit([](const auto& kind) { return make_step(kind); }, step));
    rewriting += std::holds_alternative<spec::ByteLevel>(step) ||
                 std::holds_alternative<spec::Metaspace>(step);
  }
  require_at_most(max_rewriting_steps, rewriting, "ByteLevel and Metaspace pre-tokenizers");
}

void PreTokenizer::split_from(std::size_t step, Piece piece, const OnPiece& on_word) const {
  if (step == steps_.size()) {
    on_word(piece);
  } else if (step + 1 == steps_.size()) {
    steps_[step](piece, on_word);
  } else {
    const auto rest = [&](Piece part) { split_from(step + 1, part, on_word); };
    steps_[step](piece, std::cref(rest));
  }
}

} // namespace ingot::text
