// The flags that name a model and say how to compile it, which the compiler's commands share.
#pragma once

#include "compiler/driver.h"
#include "tools/cli.h"

namespace ingot::tools {

struct ModelArguments {
  std::string path, dtype, cache_dtype, storage;
  std::vector<std::string> dims, constants, includes, defines;
  /// Those to keep, or none for all. A command that wants this adds its own flag.
  std::vector<std::string> entries;
  compiler::Source source;
  CompileOptions options;

  void add_to(CLI::App& command);
  ImportedModel load();
  /// Shows the progress of loading and compiling for as long as the result lives.
  std::shared_ptr<void> show_progress();
};

} // namespace ingot::tools
