// Turns MLIR's diagnostics into exceptions, once MLIR's own code is off the stack.
#pragma once

#include "dialects/graph/location.h"

#include <ingot/error.h>
#include <mlir/IR/Diagnostics.h>

namespace ingot::compiler {

/// A fault in Ingot itself, as opposed to a mistake in what it was given.
class InternalError : public std::logic_error {
public:
  explicit InternalError(const std::string& message)
      : std::logic_error("internal error, which is a bug in Ingot: " + message) {}
};

/// Runs `action`, and throws its first error as an `Exception` if it fails.
template <typename Exception>
void throw_on_failure(mlir::MLIRContext* context,
                      llvm::function_ref<mlir::LogicalResult()> action) {
  std::string message;
  mlir::ScopedDiagnosticHandler handler(context, [&](mlir::Diagnostic& diagnostic) {
    std::string place = graph::describe(diagnostic.getLocation());
    if (message.empty() && diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
      message = (place.empty() ? "" : place + ": ") + diagnostic.str();
  });
  if (mlir::failed(action()))
    throw Exception(message);
}

inline constexpr auto report_mistakes = throw_on_failure<Error>;
inline constexpr auto expect_success = throw_on_failure<InternalError>;

} // namespace ingot::compiler
