// A language model's entry points, and the tokens that its cache holds.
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

  /// Makes the cache hold exactly these tokens, of which there is at least one.
  void read(std::span<const std::int32_t> tokens);
  void append(std::int32_t token) { feed({&token, 1}); }
  /// The token that follows those in the cache.
  std::int32_t sample(const ingot_generate_options& options);

  std::int64_t capacity() const { return capacity_; }
  bool is_full() const { return std::ssize(cached_) == capacity_; }

private:
  void feed(std::span<const std::int32_t> tokens);
  void call(std::int32_t entry, std::initializer_list<ingot_tensor> inputs,
            std::initializer_list<ingot_tensor> outputs);

  ingot_context* context_;
  std::int32_t prefill_, decode_, sample_, rollback_;
  std::int64_t capacity_, chunk_;
  std::vector<std::int32_t> cached_;
  std::uint64_t revision_ = 0; // of the weights that read them
  std::vector<float> logits_;
};

} // namespace ingot::text
