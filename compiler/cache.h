// Keeps what earlier compiles made, so that an unchanged model is not compiled again.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <filesystem>
#include <string>

namespace ingot::compiler {

/// Gives what `make` gave to this build of Ingot for the same description, or else calls it. A
/// folder that cannot be used, or a damaged entry, only costs that call. With an empty `folder`,
/// nothing is kept or described. With an empty description, nothing is kept.
std::string cached(const std::filesystem::path& folder, llvm::function_ref<std::string()> describe,
                   llvm::function_ref<std::string()> make);

} // namespace ingot::compiler
