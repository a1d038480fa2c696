// The ways in which tests compile for a GPU, and the devices that stand in for one.
#pragma once

#include "tests/cuda/emulator/control.h"
#include "tests/support/backends.h"

namespace ingot::testing {

/// For each API: what users get; `cut`, which splits short sums as if they were long and sends any
/// product to the library; and `crowded`, which takes the paths of large tensors and 64-bit
/// indices.
inline const std::vector<std::string> gpu_backend_names = {"opencl", "opencl_cut", "opencl_crowded",
                                                           "cuda",   "cuda_cut",   "cuda_crowded"};

/// Why the back end cannot be tested here, or nothing. For CUDA, this also loads the emulated
/// driver, which the runtime then finds in place of NVIDIA's.
std::optional<std::string> why_untestable(const std::string& backend);

Backend gpu_backend(const std::string& name);
/// The CPU's back ends, and those of these that can be tested here.
std::vector<Backend> backends_with(const std::vector<std::string>& gpu_names);

/// Its settings and counters. why_untestable("cuda") has given nothing.
ingot_emulator& emulator();

#define SKIP_WITHOUT(backend)                                                                      \
  if (std::optional<std::string> reason = ::ingot::testing::why_untestable(backend))               \
  GTEST_SKIP() << *reason

} // namespace ingot::testing
