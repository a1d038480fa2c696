#include "runtime/text/pipeline/decoder.h"

#include "runtime/text/failure.h"
#include "runtime/text/pipeline/byte_level.h"
#include "runtime/text/pipeline/limits.h"
#include "runtime/text/pipeline/pattern.h"

#include <charconv>

namespace ingot::text {
namespace {

using StageMaker = Decoder::StageMaker;

class EachToken final : public DecodingStage {
public:
  using Rewrite = std::function<std::string(std::string token, bool is_first)>;

  explicit EachToken(Rewrite rewrite) : rewrite_(std::move(rewrite)) {}
  void push(std::string token, Tokens& out) override {
    out.push_back(rewrite_(std::move(token), std::exchange(is_first_, false)));
  }

private:
  Rewrite rewrite_;
  bool is_first_ = true;
};

class ByteLevel final : public DecodingStage {
public:
  void push(std::string token, Tokens& out) override {
    append_spelled_bytes(held_, token);
    std::string& text = out.emplace_back();
    std::string_view rest = held_;
    for (bool more = true; more;) {
      const Utf8Prefix prefix = scan_utf8(rest);
      more = prefix.invalid > 0;
      text.append(rest.substr(0, prefix.valid)).append(more ? replacement_character : "");
      rest.remove_prefix(prefix.valid + prefix.invalid);
    }
    held_.erase(0, held_.size() - rest.size());
  }

  void finish(Tokens& out) override {
    if (!held_.empty())
      out.emplace_back(replacement_character);
  }

private:
  std::string held_; ///< the start of a character
};

/// One bad byte turns its whole run of byte tokens into U+FFFD, so a run is held until it ends.
class ByteFallback final : public DecodingStage {
public:
  void push(std::string token, Tokens& out) override {
    unsigned char byte = 0;
    if (token.size() == 6 && token.starts_with("<0x") && token.ends_with('>') &&
        std::from_chars(&token[3], &token[5], byte, 16).ptr == &token[5]) {
      run_ += static_cast<char>(byte);
      return;
    }
    finish(out);
    out.push_back(std::move(token));
  }

  void end_prompt(Tokens& out) override {
    const Utf8Prefix prefix = scan_utf8(run_);
    std::string unfinished = prefix.invalid == 0 ? run_.substr(prefix.valid) : "";
    run_.resize(run_.size() - unfinished.size());
    finish(out);
    run_ = std::move(unfinished);
  }

  void finish(Tokens& out) override {
    if (scan_utf8(run_).valid < run_.size())
      out.insert(out.end(), run_.size(), std::string(replacement_character));
    else if (!run_.empty())
      out.push_back(run_);
    run_.clear();
  }

private:
  std::string run_;
};

/// Strips the ends of the whole text, of which each token is a part.
class StripText final : public DecodingStage {
public:
  explicit StripText(spec::StripCharacter strip) : strip_(std::move(strip)) {}

  void push(std::string token, Tokens& out) override {
    const std::string& character = strip_.character;
    std::string_view text = held_ += token;
    for (; strip_.start > 0 && text.starts_with(character); strip_.start--)
      text.remove_prefix(character.size());
    if (!text.empty())
      strip_.start = 0;
    std::string_view kept = text;
    for (std::size_t i = 0; i < strip_.stop && kept.ends_with(character); i++)
      kept.remove_suffix(character.size());
    out.emplace_back(kept);
    held_ = std::string(text.substr(kept.size()));
  }

  void end_prompt(Tokens& out) override { out.push_back(std::exchange(held_, {})); }

private:
  spec::StripCharacter strip_;
  std::string held_;
};

template <typename Stage, typename... Arguments>
StageMaker maker(const Arguments&... arguments) {
  return [=] { return std::make_unique<Stage>(arguments...); };
}

StageMaker each_token(const EachToken::Rewrite& rewrite) { return maker<EachToken>(rewrite); }

std::string tidy_english(std::string text) {
  static constexpr std::pair<std::string_view, std::string_view> rules[] = {
      {" .", "."},   {" ?", "?"},     {" !", "!"},    {" ,", ","},
      {" ' ", "'"},  {" n't", "n't"}, {" 'm", "'m"},  {" do not", " don't"},
      {" 's", "'s"}, {" 've", "'ve"}, {" 're", "'re"}};
  for (const auto& [from, to] : rules)
    if (text.find(from) != std::string::npos)
      text = replace_all(text, from, to);
  return text;
}

/// Makes the stages in order. Fuse and ByteLevel join all tokens into one, which a stream cannot
/// wait for, so the stages after them get its parts and must not mind where those end.
class StageBuilder {
public:
  StageMaker operator()(spec::Fuse /*step*/) {
    fused_ = true;
    return nullptr;
  }

  StageMaker operator()(spec::ByteLevel /*step*/) {
    require_tokens("ByteLevel");
    fused_ = true;
    return maker<ByteLevel>();
  }

  StageMaker operator()(spec::ByteFallback /*step*/) const {
    require_tokens("ByteFallback");
    return maker<ByteFallback>();
  }

  StageMaker operator()(const spec::StripCharacter& step) const {
    if (fused_)
      return maker<StripText>(step);
    return each_token([step](std::string token, bool /*is_first*/) {
      DecodingStage::Tokens stripped;
      StripText(step).push(std::move(token), stripped);
      return stripped.front();
    });
  }

  StageMaker operator()(const spec::Replace& step) const {
    if (step.pattern.is_regex || count_characters(step.pattern.text) > 1)
      require_tokens("Replace, of more than a single character,");
    return each_token([pattern = Pattern(step.pattern),
                       content = step.content](const std::string& token, bool /*is_first*/) {
      return pattern.replace(token, content);
    });
  }

  StageMaker operator()(const spec::Metaspace& step) const {
    require_tokens("Metaspace");
    return each_token([step](const std::string& token, bool is_first) {
      const bool was_prepended = is_first && step.prepend != spec::PrependScheme::never;
      return replace_all(token, step.replacement, was_prepended ? "" : " ");
    });
  }

  StageMaker operator()(const spec::JoinWordPieces& step) const {
    require_tokens("WordPiece");
    return each_token([step](std::string token, bool is_first) {
      if (!is_first)
        token = token.starts_with(step.prefix) ? token.substr(step.prefix.size()) : " " + token;
      return step.cleanup ? tidy_english(std::move(token)) : token;
    });
  }

  StageMaker operator()(spec::JoinWithSpaces /*step*/) const {
    return each_token(
        [](const std::string& token, bool is_first) { return is_first ? token : " " + token; });
  }

private:
  void require_tokens(const std::string& name) const {
    if (fused_)
      throw Failure(INGOT_UNSUPPORTED,
                    "the decoder " + name + " is not supported after Fuse or ByteLevel");
  }

  bool fused_ = false;
};

} // namespace

void TextStream::push(std::string_view token, std::string& text) {
  received_ += token.size();
  tokens_.assign(1, std::string(token));
  run(nullptr, text);
}

void TextStream::run(void (DecodingStage::*then)(DecodingStage::Tokens&), std::string& text) {
  for (const auto& stage : stages_) {
    rewritten_.clear();
    for (std::string& token : tokens_)
      stage->push(std::move(token), rewritten_);
    if (then)
      (*stage.*then)(rewritten_);
    std::size_t bytes = 0;
    for (const std::string& token : rewritten_)
      bytes += token.size();
    tokens_.clear();
    require_modest_growth(received_, bytes, "decoders");
    tokens_.swap(rewritten_);
  }
  for (const std::string& token : tokens_)
    text += token;
  tokens_.clear();
}

Decoder::Decoder(const std::vector<spec::Decoder>& steps) {
  require_at_most(max_steps, steps.size(), "decoders");
  StageBuilder builder;
  for (const spec::Decoder& step : steps)
    if (StageMaker stage = std::visit(builder, step))
      stages_.push_back(std::move(stage));
}

TextStream Decoder::start() const {
  std::vector<std::unique_ptr<DecodingStage>> stages;
  stages.reserve(stages_.size());
  for (const StageMaker& make : stages_)
    stages.push_back(make());
  return TextStream(std::move(stages));
}

} // namespace ingot::text
