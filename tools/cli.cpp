#include "tools/cli.h"

#include "tools/text.h"

#include <ingot/error.h>

#include <csignal>
#include <iostream>
#include <new>
#include <vector>

namespace ingot::tools {
namespace {

/// CLI11 reports what is absent before what is misspelt, though the second explains the first.
std::string explain(CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining(true);
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty()) {
    const std::string problem =
        unknown.empty() ? error.what() : "unexpected argument '" + unknown.front() + "'";
    return problem + "; see `" + app.get_name() + " " + chosen.front()->get_name() + " --help`";
  }
  std::vector<std::string> commands;
  for (const CLI::App* command : app.get_subcommands([](CLI::App*) { return true; }))
    commands.push_back(command->get_name());
  const std::string problem =
      unknown.empty() ? "a command is required" : "unknown command '" + unknown.front() + "'";
  return problem + "; the commands are " + join(commands, ", ");
}

void parse_and_run(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request); // prints the help or the version
  } catch (const CLI::ParseError& error) {
    throw Error(explain(app, error));
  }
  if (!std::cout.flush())
    throw Error("cannot write to standard output");
}

} // namespace

std::filesystem::path installation_root() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

int run_cli(int argc, char** argv, const std::string& name, const std::string& description,
            const std::function<void(CLI::App&)>& add_commands) {
  // Exceeding a limit on file sizes is then a failed write, which cleans up after itself.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    CLI::App app(description, name);
    app.set_version_flag("--version", name + " " INGOT_VERSION);
    app.require_subcommand(1);
    add_commands(app);
    parse_and_run(app, argc, argv);
    return 0;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ": error: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": error: " << error.what() << '\n';
  }
  return 1;
}

} // namespace ingot::tools
