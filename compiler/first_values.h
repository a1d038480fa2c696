// The values that variables start from in place of their initialisers'.
#pragma once

#include "frontend/dsl/body.h"

#include <ingot/runtime.hpp>

namespace ingot::compiler {

using ValueByName = std::function<std::optional<runtime::Array>(const std::string& name)>;

/// What `given` has, or else what Variable::start_from reads.
inline ValueByName first_values(const Module& module, ValueByName given = {}) {
  return
      [state = detail::Access::state(module), given = std::move(given)](const std::string& name) {
        std::optional<runtime::Array> value = given ? given(name) : std::nullopt;
        if (auto read = state->first_values.find(name); !value && read != state->first_values.end())
          value = read->second();
        return value;
      };
}

} // namespace ingot::compiler
