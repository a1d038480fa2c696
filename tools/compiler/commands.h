// The commands of `ingot` that need the compiler.
#pragma once

#include "tools/cli.h"

namespace ingot::tools {

void add_compile(CLI::App& app);
void add_ir(CLI::App& app);
void add_report(CLI::App& app);

} // namespace ingot::tools
