// The `generate` command.
#pragma once

#include "tools/model_folder.h"

#include <ostream>

namespace ingot::tools {

/// A setting that is not given is the model's own.
struct GenerateArguments {
  ModelOptions model;
  std::optional<std::string> prompt, prompt_file, system;
  bool chat = false, ignore_end_tokens = false;
  std::optional<std::int64_t> max_tokens;
  std::vector<std::string> stop;
  std::optional<float> repeat_penalty, temperature, top_p, min_p;
  std::optional<std::int32_t> top_k;
  float frequency_penalty = 0, presence_penalty = 0;
  std::uint64_t seed = 0;
};

/// Streams the continuation to `out`, and writes figures and notes to `log`.
void generate(const GenerateArguments& arguments, std::ostream& out, std::ostream& log);

} // namespace ingot::tools
