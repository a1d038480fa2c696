// Halide's code generators for CUDA and OpenCL.
#pragma once

#include "compiler/halide/ir.h"

namespace ingot::gpu {

/// A kernel. It is called as runtime/core/abi_gpu.h says.
struct DeviceFunction {
  struct Buffer {
    std::string name;
    Halide::Type type;
    bool is_written;
  };

  std::string name;
  /// Starts with the loops over the grid.
  Stmt body;
  std::vector<Buffer> buffers;
  /// Each is an Int(64).
  std::vector<std::string> scalars;
  /// In a block.
  int threads;
};

Halide::Target device_target(Api api);

/// PTX or OpenCL C.
std::string generate_program(Api api, const std::vector<DeviceFunction>& functions);

/// Without Halide's preface and its remarks on where in its own source the error arose.
std::string message_of(const Halide::Error& error);

} // namespace ingot::gpu
