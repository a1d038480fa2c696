// The flags that name a model and say how to compile it, which the compiler's commands share.
#pragma once

#include "compiler/driver.h"
#include "tools/cli.h"

namespace ingot::tools {

struct ModelArguments {
  std::string path, dtype, cache_dtype, storage;
  std::vector<std::string> dims, constants, includes, defines;
  compiler::Source source;
  CompileOptions options;

  void add_to(CLI::App& command);
  ImportedModel load();
};

} // namespace ingot::tools
