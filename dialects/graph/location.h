// Where an op came from: the user's file and line, and the name of what they called there.
#pragma once

#include <mlir/IR/Location.h>

#include <string>

namespace ingot::graph {

mlir::Location make_location(mlir::MLIRContext* context, llvm::StringRef file, unsigned line,
                             llvm::StringRef what);

/// For the ops that differentiate an op at `location`.
mlir::Location gradient_location(mlir::Location location);
bool is_gradient(mlir::Location location);

/// "models/net.cpp:12: matmul", without the parts that are unknown.
std::string describe(mlir::Location location);
/// The same without the file's folder, for text that ends up in an artifact.
std::string describe_briefly(mlir::Location location);

/// Throws an ingot::Error with `message` behind the description of `location`.
[[noreturn]] void fail_at(mlir::Location location, const llvm::Twine& message);

} // namespace ingot::graph
