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
  bool json = false;
};

/// Calls an entry point for about a second, and prints its times. Writes no file.
void bench(const BenchOptions& options, std::ostream& out);

} // namespace ingot::tools
