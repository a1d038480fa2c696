// What compiling gives, before it is written or loaded.
#pragma once

#include "compiler/first_values.h"
#include "compiler/target.h"

#include <ingot/runtime.hpp>

namespace ingot::compiler {

struct Artifact {
  std::string name;
  Target target;
  std::string object;
  std::string header;
  FirstValues weights; // none, if the object embeds them
};

/// Writes NAME.o, NAME.h, NAME.so (except for WebAssembly) and, if there are any,
/// weights.safetensors and `files`. All of them are made before any file in the folder is replaced.
void write_folder(const Artifact& artifact,
                  const std::map<std::string, std::optional<std::string>>& files,
                  const std::filesystem::path& folder);

/// Links the object into this process.
runtime::Model load_in_process(const Artifact& artifact);

} // namespace ingot::compiler
