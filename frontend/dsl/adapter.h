// The DSL's side of <ingot/adapter.h>.
#pragma once

#include "frontend/dsl/body.h"

namespace ingot::detail {

/// A variable's current value, through its adapter if it has one.
Tensor read_adapted(const Call& call, size_t variable);

/// `matmul(a, b)` if `b` is an adapted matrix; else nothing.
std::optional<Tensor> adapted_product(const Call& call, const Operand& a, const Operand& b);

} // namespace ingot::detail
