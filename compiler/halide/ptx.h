// What Halide has no way to say in the PTX that it writes.
#pragma once

#include "compiler/halide/device.h"

namespace ingot::gpu {

/// States each kernel's block size, and declares its shared memory.
std::string mend_ptx(const std::string& ptx, const std::vector<DeviceFunction>& functions);

} // namespace ingot::gpu
