// The exception that Ingot's C++ interfaces throw.
#pragma once

#include <stdexcept>

namespace ingot {

/// A mistake in a model, a file or a call. The message names the cause, and the user's file and
/// line where there is one.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace ingot
