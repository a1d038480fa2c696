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

/// Throws if an output is the same file as one of the inputs.
inline void refuse_to_replace(const std::string& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs)
    if (std::error_code error; std::filesystem::equivalent(input, output, error))
      throw Error("cannot write over " + output + ", which is an input");
}

} // namespace ingot::tools
