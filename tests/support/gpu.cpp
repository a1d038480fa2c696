#include "tests/support/gpu.h"

#include <dlfcn.h>

namespace ingot::testing {
namespace {

void* emulated_driver() {
  static void* const driver = dlopen(INGOT_EMULATED_CUDA, RTLD_NOW);
  return driver;
}

} // namespace

std::optional<std::string> why_untestable(const std::string& backend) {
  if (!INGOT_WITH_HALIDE)
    return "Ingot was built without Halide";
  if (backend.starts_with("cuda") && !(emulated_driver() && dlopen(INGOT_EMULATED_BLAS, RTLD_NOW)))
    return "the emulated CUDA driver is built only where NVIDIA's headers are installed";
  return std::nullopt;
}

Backend gpu_backend(const std::string& name) {
  compiler::Target target = compiler::find_target(name.substr(0, name.find('_')));
  gpu::Machine& machine = *target.gpu;
  if (name.ends_with("_cut")) {
    machine.max_threads = 8;
    machine.least_terms = 1;
    machine.library_work = machine.library_work != 0;
    machine.library_extent = 1;
  } else if (name.ends_with("_crowded")) {
    machine.wanted_threads = 8;
    machine.narrow_limit = 64;
  }
  return {name, target};
}

std::vector<Backend> backends_with(const std::vector<std::string>& gpu_names) {
  std::vector<Backend> all = backends();
  for (const std::string& name : gpu_names)
    if (!why_untestable(name))
      all.push_back(gpu_backend(name));
  return all;
}

ingot_emulator& emulator() {
  return *reinterpret_cast<decltype(&ingot_emulator_state)>(
      dlsym(emulated_driver(), "ingot_emulator_state"))();
}

} // namespace ingot::testing
