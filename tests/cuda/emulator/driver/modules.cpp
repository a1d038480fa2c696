// Loading modules and launching their kernels.
#include "tests/cuda/emulator/driver/state.h"

#include <cstdio>
#include <cstring>

using namespace ingot::emulator;

namespace {

/// Fills a log, if the options ask for it. Its size is passed as a pointer, and comes back as the
/// length of the text.
void write_log(std::span<CUjit_option> options, void** values, CUjit_option buffer_option,
               CUjit_option size_option, const std::string& text) {
  std::size_t buffer = std::ranges::find(options, buffer_option) - options.begin();
  std::size_t size = std::ranges::find(options, size_option) - options.begin();
  if (buffer == options.size() || size == options.size() || !values[buffer] || !values[size])
    return;
  auto capacity = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(values[size]));
  std::snprintf(static_cast<char*>(values[buffer]), capacity, "%s", text.c_str());
  values[size] = std::bit_cast<void*>(std::min<std::uintptr_t>(text.size(), capacity - 1));
}

void check_limits(const Launch& launch) {
  constexpr std::array<unsigned, 3> max_grid{0x7fff'ffff, 65535, 65535}, max_block{1024, 1024, 64};
  for (unsigned axis = 0; axis < 3; ++axis) {
    require(launch.grid[axis] > 0 && launch.grid[axis] <= max_grid[axis]);
    require(launch.block[axis] > 0 && launch.block[axis] <= max_block[axis]);
  }
  require(launch.block[0] * launch.block[1] * launch.block[2] <= max_threads);
  require(launch.shared_bytes <= max_shared_bytes);
}

std::vector<std::uint8_t> copy_arguments(const Function& kernel, void** arguments) {
  std::vector<std::uint8_t> bytes;
  std::size_t size = 0;
  for (const Variable& parameter : kernel.parameters) {
    require(arguments && *arguments);
    std::size_t offset = parameter.place(size);
    bytes.resize(size);
    std::memcpy(bytes.data() + offset, *arguments++, parameter.size);
  }
  return bytes;
}

} // namespace

CUresult cuModuleLoadDataEx(CUmodule* handle, const void* image, unsigned option_count,
                            CUjit_option* options, void** values) {
  return entry([&] {
    CUctx_st& context = healthy_context();
    require(handle && image && (option_count == 0 || (options && values)));
    std::span all(options, option_count);
    int capability = driver().control.compute_major * 10 + driver().control.compute_minor;
    Error error{CUDA_SUCCESS, {}};
    try {
      *handle = context.modules.add({std::make_shared<Module>(
          static_cast<const char*>(image), capability, driver().memory, context.device)});
    } catch (const Error& thrown) {
      error = thrown;
    }
    write_log(all, values, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, "");
    write_log(all, values, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
              error.message);
    require(error.code == CUDA_SUCCESS, error.code);
  });
}

CUresult cuModuleUnload(CUmodule handle) {
  return entry([&] {
    CUctx_st& context = current_context();
    CUmod_st& module = context.modules.at(handle);
    drain(context);
    for (const auto& [name, function] : module.kernels)
      context.functions.remove(function);
    for (const auto& [name, address] : module.ptx->variables)
      if (address != shared_start)
        driver().memory.free(address);
    context.modules.remove(handle);
  });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule handle, const char* name) {
  return entry([&] {
    CUctx_st& context = healthy_context();
    CUmod_st& module = context.modules.at(handle);
    require(function && name);
    std::optional<Function> found = look_up(module.ptx->functions, name);
    require(found && found->is_kernel, CUDA_ERROR_NOT_FOUND);
    CUfunction& kernel = module.kernels[name];
    if (!kernel)
      kernel = context.functions.add({handle, name});
    *function = kernel;
  });
}

CUresult cuLaunchKernel(CUfunction handle, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  return entry([&] {
    CUctx_st& context = healthy_context();
    CUfunc_st& function = context.functions.at(handle);
    require(!extra, arguments ? CUDA_ERROR_INVALID_VALUE : CUDA_ERROR_NOT_SUPPORTED);
    const Module& module = *function.module->ptx;
    Launch launch{{grid_x, grid_y, grid_z},
                  {block_x, block_y, block_z},
                  shared_bytes,
                  copy_arguments(module.functions.at(function.name), arguments),
                  context.device,
                  !driver().control.allow_races};
    check_limits(launch);
    require(block_x * block_y * block_z <= module.functions.at(function.name).max_threads,
            CUDA_ERROR_INVALID_VALUE);
    if (!function.program)
      function.program = std::make_shared<Program>(decode(module, function.name));
    // Weak, because a graph does not keep its kernels loaded.
    enqueue(stream, [weak = std::weak_ptr(function.program), launch = std::move(launch)] {
      std::shared_ptr<const Program> program = weak.lock();
      if (!program)
        throw Error{CUDA_ERROR_LAUNCH_FAILED, "a graph runs a kernel whose module was unloaded"};
      run_grid(*program, launch, driver().memory);
    });
    if (!find_stream(stream).capture)
      ++driver().control.kernel_launches;
  });
}
