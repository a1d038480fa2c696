// The MPI library is opened at run time, so that the programs start without Open MPI, and quickly.
#include "tools/ranks.h"

#include "runtime/core/internal.h"
#include "tools/cli.h"

#include <ingot/error.h>
#include <ingot/mpi.h>

#include <algorithm>
#include <dlfcn.h>
#include <filesystem>
#include <thread>

namespace ingot::tools {
namespace {

long count_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text ? std::max(std::strtol(text, nullptr, 10), 1L) : 1;
}

template <typename Function>
Function* find_function(void* library, const char* name) {
  void* address = library ? dlsym(library, name) : nullptr;
  if (!address)
    throw Error(std::string("mpirun started this, but Ingot's MPI library cannot be loaded: ") +
                dlerror());
  return reinterpret_cast<Function*>(address);
}

} // namespace

std::shared_ptr<ingot_group> join_ranks() {
  if (count_in("OMPI_COMM_WORLD_SIZE") == 1)
    return nullptr;
  const std::filesystem::path path = installation_root() / "lib" / "libingot_mpi.so";
  // Open MPI's plug-ins need its symbols.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  auto* open = find_function<decltype(ingot_mpi_open)>(library, "ingot_mpi_open");
  auto* close = find_function<decltype(ingot_mpi_close)>(library, "ingot_mpi_close");
  ingot_group* group = nullptr;
  // It has the shared runtime, whose message is not this program's.
  if (open(nullptr, &group) != INGOT_OK)
    throw Error(find_function<decltype(ingot_error_message)>(library, "ingot_error_message")());
  return {group, [close](ingot_group* opened) {
            close(opened, std::uncaught_exceptions() == 0 ? INGOT_OK : INGOT_GROUP_ERROR);
          }};
}

std::int32_t cores_per_rank() {
  const long share = std::thread::hardware_concurrency() / count_in("OMPI_COMM_WORLD_LOCAL_SIZE");
  return static_cast<std::int32_t>(std::clamp<long>(share, 1, ingot_available_cores()));
}

} // namespace ingot::tools
