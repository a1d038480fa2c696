// What Ingot's command-line programs share.
#pragma once

#include <CLI/CLI.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace ingot::tools {

/// The whole of a program's main(). `add_commands` adds subcommands whose callbacks do the work and
/// throw on failure. Any failure prints one "NAME: error: ..." on standard error and returns 1.
int run_cli(int argc, char** argv, const std::string& name, const std::string& description,
            const std::function<void(CLI::App&)>& add_commands);

/// The folder that holds the running program's bin/, with lib/ and libexec/ beside it.
std::filesystem::path installation_root();

/// Adds the commands that need only the runtime.
void add_runtime_commands(CLI::App& app);

} // namespace ingot::tools
