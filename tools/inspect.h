// The `inspect` command.
#pragma once

#include <ostream>
#include <string>

namespace ingot::tools {

struct InspectOptions {
  std::string model;
  bool json = false;
};

/// Describes a compiled model, even one that this CPU cannot run.
void inspect(const InspectOptions& options, std::ostream& out);

} // namespace ingot::tools
