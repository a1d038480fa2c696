// The ways in which tests compile and run a module.
#pragma once

#include "compiler/driver.h"
#include "tests/support/guards.h"

#include <ingot/ingot.h>
#include <ingot/interpreter.h>

namespace ingot::testing {

struct Backend {
  std::string name;
  compiler::Target target;
  bool optimize = true;

  CompiledModule compile(const Module& module) const;
};

/// The host as users get it, with and without the optional passes; then the schedules of each
/// machine, on the host's instructions. Those have tiny caches and use threads for any work, so
/// that small tensors take the paths of large ones.
const std::vector<Backend>& backends();
/// `target` with such caches and threads.
compiler::Target miniature(compiler::Target target);

/// The value of an expression of these inputs. Fails the test unless the interpreter and the
/// compiled code agree on it, with the inputs given at run time and as constants.
Array evaluate(const std::vector<Array>& inputs,
               const std::function<Tensor(const std::vector<Tensor>&)>& expression,
               Accuracy accuracy = Accuracy::exact);

} // namespace ingot::testing
