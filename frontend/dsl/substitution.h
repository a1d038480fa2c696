// What variables read as inside with_values().
#pragma once

#include "frontend/dsl/body.h"

namespace ingot::detail {

/// The tensor of the innermost with_values() that names this variable of the body's module.
std::optional<Tensor> substitute_for(const Body& body, size_t variable);

} // namespace ingot::detail
