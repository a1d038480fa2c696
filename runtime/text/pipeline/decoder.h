// Turns tokens back into text. All decoding is streaming, so a text cannot depend on how its tokens
// were grouped.
#pragma once

#include "runtime/text/spec.h"

#include <functional>
#include <memory>

namespace ingot::text {

/// Rewrites tokens, holding back what later ones could change.
class DecodingStage {
public:
  using Tokens = std::vector<std::string>;

  virtual ~DecodingStage() = default;
  virtual void push(std::string token, Tokens& out) = 0;
  /// Lets go of the whole characters that it holds, which belong to the prompt.
  virtual void end_prompt(Tokens& out) {}
  virtual void finish(Tokens& out) {}
};

/// What one text's decoding remembers. Each function appends to `text`.
class TextStream {
public:
  explicit TextStream(std::vector<std::unique_ptr<DecodingStage>> stages)
      : stages_(std::move(stages)) {}

  void push(std::string_view token, std::string& text);
  void end_prompt(std::string& text) { run(&DecodingStage::end_prompt, text); }
  void finish(std::string& text) { run(&DecodingStage::finish, text); }

private:
  void run(void (DecodingStage::*then)(DecodingStage::Tokens&), std::string& text);

  std::vector<std::unique_ptr<DecodingStage>> stages_;
  DecodingStage::Tokens tokens_, rewritten_;
  std::size_t received_ = 0; ///< bytes, any of which a stage may still hold
};

class Decoder {
public:
  using StageMaker = std::function<std::unique_ptr<DecodingStage>()>;

  explicit Decoder(const std::vector<spec::Decoder>& steps);
  TextStream start() const;

private:
  std::vector<StageMaker> stages_;
};

} // namespace ingot::text
