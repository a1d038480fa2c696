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
  /// More capable processors of the same architecture, from the least so. The object has code for
  /// each of them too.
  std::vector<Target> variants = {};

  /// With those of its variants, between commas.
  std::string full_name() const;
  bool is_wasm() const;
  /// Whether this process's own linker and loader suit the code.
  bool is_native() const;
  /// Whether this processor also has its instructions.
  bool runs_here() const;
  /// The one variant that would run here, or else the least capable.
  Target chosen_here() const;
};

/// "host" is the most capable target that this machine runs, tuned for its processor. A list with
/// commas, or "x86-64" for all of those, gives a target with variants.
Target find_target(const std::string& name);
std::vector<std::string> target_names();

} // namespace ingot::compiler
