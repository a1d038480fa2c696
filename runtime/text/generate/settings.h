// A model's generation_config.json.
#pragma once

#include <ingot/generate.h>

#include <optional>
#include <string>
#include <vector>

namespace ingot::text {

struct GenerationSettings {
  std::optional<std::int32_t> bos;
  std::vector<std::int32_t> end_tokens;
  ingot_generate_options options = INGOT_INIT(ingot_generate_options);
};

/// A folder without the file has no settings.
GenerationSettings read_generation_settings(const std::string& folder);

} // namespace ingot::text
