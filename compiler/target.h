// The processors that Ingot compiles for.
#pragma once

#include "passes/cpu/machine.h"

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

  /// Whether this process's own linker and loader suit the code.
  bool is_native() const;
};

/// "host" is the most capable target that this machine runs, tuned for its processor.
Target find_target(const std::string& name);
std::vector<std::string> target_names();

} // namespace ingot::compiler
