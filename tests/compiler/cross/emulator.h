// Runs code for another kind of machine: aarch64 under qemu-user, and WebAssembly in Node.
#pragma once

#include "tests/support/backends.h"

namespace ingot::testing {

/// The reason to skip a test of this target, if there is one.
std::string why_not_emulated(const std::string& target);

struct EmulatedCall {
  std::string entry;
  Arrays inputs;
  /// Gives the outputs' types and shapes.
  Arrays expected;
};

/// Makes the calls in one process, with two threads where there are any, and gives their outputs.
std::vector<Arrays> run_emulated(const Module& module, const compiler::Target& target,
                                 const std::vector<EmulatedCall>& calls,
                                 CompileOptions options = {});

} // namespace ingot::testing
