// Runs the GPU back end. It lives in a child process, because Halide carries an LLVM of its own,
// which some builds cannot keep apart from an OpenCL driver's.
#pragma once

#include "dialects/graph/graph.h"
#include "passes/gpu/machine.h"

namespace ingot::compiler {

/// What passes through the child's folder. It replaces the model, and adds the program.
namespace halide_files {
inline constexpr const char *machine = "machine", *model = "model.mlir", *program = "program";
} // namespace halide_files

std::string text_of(mlir::Operation* op, bool with_locations = false);

/// Replaces the model's kernels by calls, and gives the PTX or OpenCL C that they call. Without
/// `generates` it gives Halide's IR instead.
std::string lower_through_halide(graph::ModelOp model, const gpu::Machine& machine, bool generates);

} // namespace ingot::compiler
