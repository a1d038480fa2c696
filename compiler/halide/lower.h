// The GPU back end: from kernels of the kernel dialect to Halide's IR.
//
// Schedules build Halide's loop nests directly, rather than through Funcs. A kernel here may store
// several results at any indices, in place, and keep registers across barriers; Funcs can express
// none of that.
#pragma once

#include "compiler/halide/device.h"
#include "dialects/graph/graph.h"

namespace ingot::gpu {

/// Replaces each kernel and check, and each size that can stay on the device, by calls of the
/// functions that it gives. The model's loops are flattened. Its memory has to be planned again.
std::vector<DeviceFunction> lower(graph::ModelOp model, const Machine& machine);

} // namespace ingot::gpu
