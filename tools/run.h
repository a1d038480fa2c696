// The `run` command.
#pragma once

#include "tools/invocation.h"

#include <optional>
#include <ostream>
#include <string>

namespace ingot::tools {

struct RunOptions {
  InvocationOptions invocation;
  /// There is at most one of these two.
  std::optional<std::string> output_dir, output_file;
  std::optional<std::string> save_weights;
};

/// Calls an entry point once, writes its outputs as .npy files or as one safetensors file, and
/// lists the files on `out`. A failure leaves existing files as they were.
void run(const RunOptions& options, std::ostream& out);

} // namespace ingot::tools
