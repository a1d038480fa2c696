// What decoders share, and the entry points that generate text with one.
#pragma once

#include <ingot/nn/attention.h>

namespace ingot::models {

class LanguageModel {
public:
  LanguageModel() = default;
  LanguageModel(const LanguageModel&) = default;
  LanguageModel& operator=(const LanguageModel&) = default;
  virtual ~LanguageModel() = default;

  /// [batch, steps] ids to [batch, steps, vocabulary] logits.
  Tensor operator()(const Operand& ids) const;

  /// The last layer's normalised vectors, [batch, steps, width].
  virtual Tensor hidden(const Tensor& ids, const nn::Steps& steps) const = 0;
  virtual Tensor logits(const Tensor& hidden) const = 0;

  virtual std::int64_t vocabulary_size() const = 0;
  virtual nn::KVCacheOptions cache_options() const = 0;
};

struct GenerationOptions {
  /// By default, the model's own.
  std::optional<DType> cache_dtype = {};
  /// Above 1, it adds the sizes `sequences` and `batch`, and the entry points `select` and
  /// `decode_batch`. The others then work on the selected sequence.
  std::int64_t max_sequences = 1;
};

/// Adds the sizes `context` and `seq`, both up to `max_context`, a cache, and the entry points that
/// the runtime's generator calls: `prefill`, `decode`, `sample`, `rollback` and `reset`. `main`
/// gives the logits of every step, without the cache.
void add_generation_entries(Module& module, const LanguageModel& model, std::int64_t max_context,
                            const GenerationOptions& options = {},
                            Location location = Location::current());

} // namespace ingot::models
