// ingot: runs models itself, and hands every other command line to libexec/ingot-compile. Loading
// LLVM would cost a running model 80 MB and a twentieth of a second.
#include "tools/cli.h"

#include <filesystem>
#include <iostream>
#include <unistd.h>

namespace {

bool is_runtime_command(const std::string& name) {
  CLI::App app;
  ingot::tools::add_runtime_commands(app);
  return !app.get_subcommands([&](CLI::App* command) { return command->check_name(name); }).empty();
}

} // namespace

int main(int argc, char** argv) try {
  using namespace ingot::tools;
  if (argc > 1 && is_runtime_command(argv[1]))
    return run_cli(argc, argv, "ingot", "", add_runtime_commands);
  const std::filesystem::path compiler = installation_root() / "libexec" / "ingot-compile";
  execv(compiler.c_str(), argv);
  throw std::system_error(errno, std::generic_category(), "cannot run " + compiler.string());
} catch (const std::exception& error) {
  std::cerr << "ingot: error: " << error.what() << '\n';
  return 1;
}
