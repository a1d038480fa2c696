// The `bench` command.
#pragma once

#include "tools/invocation.h"

#include <ostream>
#include <string>
#include <vector>

namespace ingot::tools {

struct BenchOptions {
  InvocationOptions invocation;
  std::vector<std::string> dims; ///< each NAME=N
  std::optional<std::int64_t> prompt_tokens, new_tokens, sequences;
  bool profile = false;
  bool json = false;
};

/// Calls an entry point, or generates with a language model, for about a second, and prints the
/// times. Writes no file.
void bench(const BenchOptions& options, std::ostream& out);

} // namespace ingot::tools
