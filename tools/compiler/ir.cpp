#include "tools/compiler/commands.h"
#include "tools/compiler/model_arguments.h"

#include <iostream>

namespace ingot::tools {

void add_ir(CLI::App& app) {
  struct Arguments : ModelArguments {
    std::string stage = "graph";
    bool locations = false;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("ir", "Print a model's IR after a stage of the compiler");
  arguments->add_to(command);
  command.add_option("--stage", arguments->stage)
      ->check(CLI::IsMember(compiler::stage_names()))
      ->capture_default_str();
  command.add_flag("--locations", arguments->locations, "Show the source line of each op");
  command.callback([arguments] {
    if (arguments->stage != "graph" && arguments->stage != "simplified")
      arguments->source.target = arguments->options.target;
    std::cout << compiler::print_stage(arguments->load().module, arguments->stage,
                                       arguments->options, arguments->locations);
  });
}

} // namespace ingot::tools
