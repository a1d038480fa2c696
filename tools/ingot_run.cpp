// ingot-run: the commands that need only the runtime, for machines without the compiler.
#include "tools/cli.h"

int main(int argc, char** argv) {
  return ingot::tools::run_cli(argc, argv, "ingot-run", "Runs models that Ingot has compiled.",
                               ingot::tools::add_runtime_commands);
}
