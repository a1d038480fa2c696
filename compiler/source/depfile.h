// Makefile rules that list the files which something was made from.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace ingot::compiler {

/// Each input also gets an empty rule, so that `make` goes on when one has been deleted.
void write_depfile(const std::filesystem::path& depfile, const std::string& target,
                   const std::set<std::filesystem::path>& inputs);

/// Gives InputLog the prerequisites of a file's first rule, whose target has no colon.
void note_prerequisites(const std::filesystem::path& depfile);

/// Gives InputLog a C file, and the headers that it includes.
void note_c_source(const std::string& source);

} // namespace ingot::compiler
