// The modules that INGOT_MODULE has defined in this process.
#pragma once

#include "frontend/dsl/body.h"

namespace ingot::detail {

/// Builds the module of this name, or the only one if the name is empty.
Module build_registered(const std::string& name, const DimOverrides& overrides);

} // namespace ingot::detail
