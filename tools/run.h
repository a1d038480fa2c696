// The `run` command.
#pragma once

#include "tools/invocation.h"

#include <optional>
#include <ostream>
#include <string>

namespace ingot::tools {

struct RunOptions {
  InvocationOptions invocation;
  std::string output_dir;
  std::optional<std::string> save_weights;
};

/// Calls an entry point once, writes its outputs as .npy files, and lists them on `out`. A failure
/// leaves existing files as they were.
void run(const RunOptions& options, std::ostream& out);

} // namespace ingot::tools
