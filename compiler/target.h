// The processors that Ingot compiles for.
#pragma once

#include "passes/cpu/machine.h"
#include "passes/gpu/machine.h"

#include <optional>
#include <string>
#include <vector>

namespace ingot::compiler {

struct Target {
  std::string name;
  std::string triple;
  std::string cpu;      // LLVM's name for the instruction set
  std::string tune;     // and for the processor to schedule instructions for
  std::string features; // what the runtime checks for, separated by commas
  cpu::Machine machine;
  /// With this, the fields above describe only the code that works out sizes on the host.
  std::optional<gpu::Machine> gpu;

  /// Whether this process's own linker and loader suit the code.
  bool is_native() const;
  /// Whether this processor also has its instructions.
  bool runs_here() const;
};

/// "host" is the most capable target that this machine runs, tuned for its processor.
Target find_target(const std::string& name);
std::vector<std::string> target_names();

} // namespace ingot::compiler
