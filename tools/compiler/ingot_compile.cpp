// ingot-compile: the commands of `ingot` that need the compiler. It knows the rest for its help.
#include "tools/compiler/commands.h"

int main(int argc, char** argv) {
  using namespace ingot::tools;
  return run_cli(argc, argv, "ingot", "An ahead-of-time compiler for machine-learning models",
                 [](CLI::App& app) {
                   add_compile(app);
                   add_ir(app);
                   add_report(app);
                   add_runtime_commands(app);
                 });
}
