// A thin C++ wrapper of <ingot/generate.h>, which documents the options.
#pragma once

#include <ingot/generate.h>
#include <ingot/text.hpp>

namespace ingot::runtime {

struct GenerateOptions {
  float repeat_penalty = 0;
  float frequency_penalty = 0;
  float presence_penalty = 0;
  float temperature = 0;
  std::int32_t top_k = 0;
  float top_p = 0;
  float min_p = 0;
  std::uint64_t seed = 0;
  std::int64_t max_tokens = 0;
  std::vector<std::string> stop = {};
  bool chat = false;
  bool ignore_end_tokens = false;
};

struct Generated {
  std::int32_t token = 0;
  std::string_view text;  ///< valid until the generator's next call
  std::int64_t ended = 0; ///< 0, or INGOT_ENDED_BY_TOKEN and so on
  std::int32_t sequence = 0;
};

/// Keeps its context and tokenizer alive. It can be moved but not copied.
class Generator {
public:
  Generator(Context context, std::optional<Tokenizer> tokenizer,
            const std::filesystem::path& folder = {})
      : context_(std::move(context)), tokenizer_(std::move(tokenizer)) {
    ingot_generator* created = nullptr;
    check(ingot_generator_create(context_.handle(), tokenizer_ ? tokenizer_->handle() : nullptr,
                                 folder.empty() ? nullptr : folder.c_str(), &created));
    handle_.reset(created);
  }

  /// What the model's makers recommend.
  GenerateOptions defaults() const {
    ingot_generate_options settings = INGOT_INIT(ingot_generate_options);
    check(ingot_generator_defaults(handle(), &settings));
    return {.repeat_penalty = settings.repeat_penalty,
            .temperature = settings.temperature,
            .top_k = settings.top_k,
            .top_p = settings.top_p,
            .min_p = settings.min_p};
  }

  void start(std::span<const std::int32_t> prompt) { start(prompt, defaults()); }

  void start(std::span<const std::int32_t> prompt, const GenerateOptions& options) {
    start(0, prompt, options);
  }

  std::int32_t sequences() const { return ingot_generator_sequences(handle()); }

  void start(std::int32_t sequence, std::span<const std::int32_t> prompt,
             const GenerateOptions& options) {
    std::vector<const char*> stop;
    stop.reserve(options.stop.size());
    for (const std::string& text : options.stop)
      stop.push_back(text.c_str());
    const ingot_generate_options settings = {.struct_size = sizeof settings,
                                             .repeat_penalty = options.repeat_penalty,
                                             .frequency_penalty = options.frequency_penalty,
                                             .presence_penalty = options.presence_penalty,
                                             .temperature = options.temperature,
                                             .top_k = options.top_k,
                                             .top_p = options.top_p,
                                             .min_p = options.min_p,
                                             .seed = options.seed,
                                             .max_tokens = options.max_tokens,
                                             .stop = stop.data(),
                                             .stop_count = static_cast<std::int32_t>(stop.size()),
                                             .chat = options.chat,
                                             .ignore_end_tokens = options.ignore_end_tokens,
                                             .reserved = 0};
    check(ingot_generator_start_sequence(handle(), sequence, prompt.data(), prompt.size(),
                                         &settings));
  }

  Generated next() {
    ingot_generated generated = INGOT_INIT(ingot_generated);
    check(ingot_generator_next(handle(), &generated));
    return wrap(generated);
  }

  /// A token for each running sequence; none once all have ended.
  std::vector<Generated> next_all() {
    const ingot_generated blank = INGOT_INIT(ingot_generated);
    std::vector<ingot_generated> generated(sequences(), blank);
    std::int32_t count = 0;
    check(ingot_generator_next_all(handle(), generated.data(), sequences(), &count));
    std::vector<Generated> all(count);
    std::transform(generated.begin(), generated.begin() + count, all.begin(), wrap);
    return all;
  }

  void stop(std::int32_t sequence) { check(ingot_generator_stop_sequence(handle(), sequence)); }

  const Context& context() const { return context_; }
  ingot_generator* handle() const { return handle_.get(); }

private:
  static Generated wrap(const ingot_generated& generated) {
    return {generated.token,
            {generated.text, generated.bytes},
            generated.ended,
            static_cast<std::int32_t>(generated.sequence)};
  }

  Context context_;
  std::optional<Tokenizer> tokenizer_;
  std::unique_ptr<ingot_generator, void (*)(ingot_generator*)> handle_{nullptr,
                                                                       ingot_generator_destroy};
};

} // namespace ingot::runtime
