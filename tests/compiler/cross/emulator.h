// Runs aarch64 code on another kind of machine, under qemu-user.
#pragma once

#include "tests/support/backends.h"

namespace ingot::testing {

class Emulator {
public:
  static constexpr const char* why_missing =
      "needs qemu-aarch64 and aarch64-linux-gnu-gcc; on aarch64 itself the host's tests cover it";

  static std::optional<Emulator> find();

  struct Call {
    std::string entry;
    Arrays inputs;
    /// Gives the outputs' types and shapes.
    Arrays expected;
  };

  /// Makes the calls in one process, with two threads, and gives their outputs.
  std::vector<Arrays> run(const Module& module, const std::vector<Call>& calls,
                          const std::string& target = "aarch64") const;

private:
  explicit Emulator(std::string driver) : driver_(std::move(driver)) {}

  std::string driver_;
};

} // namespace ingot::testing
