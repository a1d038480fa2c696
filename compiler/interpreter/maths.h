// The meaning of the ops in dialects/graph/ops/maths.td.
#pragma once

#include "dialects/graph/graph.h"

#include <functional>

namespace ingot::interpreter {

/// A unary function ignores its second argument.
using RealFunction = std::function<double(double, double)>;

RealFunction real_function(mlir::Operation* op);

} // namespace ingot::interpreter
