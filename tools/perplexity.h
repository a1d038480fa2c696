// The `perplexity` command.
#pragma once

#include "tools/model_folder.h"

#include <ostream>

namespace ingot::tools {

/// The second half of a shorter one would predict nothing.
inline constexpr std::int64_t min_perplexity_window = 3;

struct PerplexityOptions {
  ModelOptions model;
  std::string text_file;
  std::optional<std::int64_t> context, windows;
  bool json = false;
};

/// Cuts the text into windows, and scores the second half of each, as llama.cpp does. A terminal
/// behind `log` is shown the progress.
void perplexity(const PerplexityOptions& options, std::ostream& out, std::ostream& log);

} // namespace ingot::tools
