// The meaning of attention and of its derivatives.
#pragma once

#include "compiler/interpreter/values.h"

namespace ingot::interpreter {

void attend(mlir::Operation* op, llvm::ArrayRef<const Tensor*> operands, Tensor& result);

} // namespace ingot::interpreter
