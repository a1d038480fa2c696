// Text as it comes through the C API.
#pragma once

#include "runtime/support/boundary.h"
#include "runtime/text/failure.h"
#include "runtime/text/unicode.h"

namespace ingot::text {

using support::guarded;
using support::read_options;
using support::require_array;
using support::struct_type;

inline std::string_view read_text(const char* text, std::size_t bytes, const std::string& name) {
  require_array(text, bytes, name);
  const std::string_view view(text ? text : "", bytes);
  require_utf8(view, name);
  return view;
}

/// A string that ends with NUL.
inline std::string read_string(const char* text, const std::string& name) {
  if (!text)
    throw Failure(INGOT_INVALID_ARGUMENT, name + " is null");
  require_utf8(text, name);
  return text;
}

} // namespace ingot::text
