// What Ingot leaves to a linker.
#pragma once

#include "compiler/target.h"

#include <filesystem>

namespace ingot::compiler {

/// One object with the code of all. Unless it is WebAssembly, only the symbol `exported` can be
/// seen.
std::string merge_objects(const std::vector<std::string>& objects, const Target& target,
                          const std::string& exported);

void link_library(const Target& target, const std::filesystem::path& object,
                  const std::filesystem::path& library);

} // namespace ingot::compiler
