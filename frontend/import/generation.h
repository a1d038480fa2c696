// What the importers of language models share.
#pragma once

#include <ingot/import.h>
#include <ingot/models.h>

namespace ingot {

inline constexpr std::int64_t max_layers = 1000;

/// With the sizes and the cache that the options ask for. The model was trained for `positions`
/// tokens, and `origin` names its file in messages.
void add_generation_entries(Module& module, const models::LanguageModel& model,
                            std::int64_t positions, const ImportOptions& options,
                            DType usual_cache_dtype, const std::string& origin);

std::int64_t served_context(const nn::YarnScaling& yarn);

} // namespace ingot
