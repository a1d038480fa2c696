// How the libraries in C++ fail inside. Their C API turns a Failure into a status.
#pragma once

#include <ingot/runtime.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace ingot::support {

class Failure : public std::runtime_error {
public:
  Failure(ingot_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  ingot_status status() const { return status_; }

private:
  ingot_status status_;
};

/// Passes on the failure of a C function of the runtime.
inline void check(ingot_status status) {
  if (status != INGOT_OK)
    throw Failure(status, ingot_error_message());
}

/// Runs `work`, and starts the message of its failure with `subject`.
template <typename Work>
auto concerning(const std::string& subject, Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure(failure.status(), subject + ": " + failure.what());
  }
}

inline std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

} // namespace ingot::support
