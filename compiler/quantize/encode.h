// Turns floats into the format that a variable is stored in.
#pragma once

#include "dialects/graph/storage.h"

#include <ingot/runtime.hpp>

namespace ingot::compiler {

/// `values` holds floats in the variable's shape. Throws if one is beyond what the format holds.
runtime::Array encode(const runtime::Array& values, graph::VariableOp variable);

} // namespace ingot::compiler
