// The reference interpreter: slow, plain, and the definition of what compiled code computes.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

namespace ingot {

/// Runs a module's graph as it was written. It sums in f64, rounds each op's result to its type,
/// and shares no code with the back ends.
class Interpreter {
public:
  /// The variables start as those of a module compiled with this seed do.
  explicit Interpreter(const Module& module, std::uint64_t seed = 0);

  /// Throws an Error, and changes no variable, if an input does not fit or a check fails.
  runtime::Arrays call(const std::string& entry, const runtime::Arrays& inputs);

  /// A variable with a storage has the type that it has in a weights file.
  const runtime::Array& get(const std::string& variable) const;
  void set(const std::string& variable, runtime::Array value);

private:
  Module module_;
  runtime::Arrays variables_;
};

} // namespace ingot
