#pragma once

#include "compiler/interpreter/evaluate.h"

namespace ingot::interpreter {

/// Runs the user's own code, as plainly as it can be run.
void call_extern(graph::ExternOp op, const Environment& environment,
                 llvm::ArrayRef<const Tensor*> inputs, Tensor& result);

} // namespace ingot::interpreter
