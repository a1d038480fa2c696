// Loads what `ingot compile` wrote, as a command line describes it.
#pragma once

#include <ingot/generate.hpp>

namespace ingot::tools {

struct ModelOptions {
  std::string path; ///< the folder, or the library in it
  std::optional<std::string> weights;
  std::int32_t threads = 0;
  std::int64_t device = 0;

  std::filesystem::path folder() const;
  std::int32_t thread_count() const;
};

/// Weights without values, on the device that the options name.
runtime::Weights create_weights(const runtime::Model& model, const ModelOptions& options,
                                std::shared_ptr<ingot_group> group = {});
void load_weights(runtime::Weights& weights, const ModelOptions& options);

/// The most tokens that a language model was compiled for; nothing for any other model.
std::optional<std::int64_t> max_context(const runtime::Model& model);

/// With each of these limits that the model has, as near as its bounds allow.
runtime::ContextOptions context_options(const runtime::Model& model, const ModelOptions& options,
                                        const std::map<std::string, std::int64_t>& wanted);

/// A language model with room for `tokens` in each sequence, which is at most its context.
runtime::Generator make_generator(const runtime::Weights& weights, const ModelOptions& options,
                                  std::optional<runtime::Tokenizer> tokenizer, std::int64_t tokens,
                                  std::int64_t sequences = 1);

} // namespace ingot::tools
