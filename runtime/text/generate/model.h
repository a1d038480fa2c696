// A language model's entry points, and the tokens that the cache of each sequence holds.
#pragma once

#include <ingot/generate.h>

#include <cstdint>
#include <span>
#include <vector>

namespace ingot::text {

class LanguageModel {
public:
  /// Fails unless the context's artifact has the entry points.
  explicit LanguageModel(ingot_context* context);

  std::int32_t sequences() const { return static_cast<std::int32_t>(sequences_.size()); }

  /// Makes a sequence hold exactly these tokens, of which there is at least one.
  void read(std::int32_t sequence, std::span<const std::int32_t> tokens);
  /// Adds a token to each of these sequences, in as few steps as the context allows.
  void append(std::span<const std::int32_t> sequences, std::span<const std::int32_t> tokens);
  /// The token that follows those in a sequence.
  std::int32_t sample(std::int32_t sequence, const ingot_generate_options& options);

  bool is_full(std::int32_t sequence) const {
    return std::ssize(sequences_[sequence].cached) == capacity_;
  }

private:
  struct Sequence {
    std::vector<std::int32_t> cached;
    std::vector<float> logits;
    std::uint64_t revision = 0; // of the weights that read them
  };

  Sequence& select(std::int32_t sequence);
  void feed(std::int32_t sequence, std::span<const std::int32_t> tokens);
  void call(std::int32_t entry, std::initializer_list<ingot_tensor> inputs,
            std::initializer_list<ingot_tensor> outputs);

  ingot_context* context_;
  std::int32_t prefill_, decode_, sample_, rollback_;
  std::int32_t select_ = -1, decode_batch_ = -1; // only a model for several sequences has these
  std::int64_t capacity_, chunk_, batch_ = 1;
  std::vector<Sequence> sequences_;
  std::vector<float> batch_logits_;
};

} // namespace ingot::text
