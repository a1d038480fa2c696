#include "compiler/view/view.h"
#include "tools/compiler/commands.h"
#include "tools/compiler/model_arguments.h"

#include <iostream>

namespace ingot::tools {

void add_ir(CLI::App& app) {
  struct Arguments : ModelArguments {
    std::string format = "text";
    view::DrawOptions shown{.stage = "graph"};
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("ir", "Print a model's IR after a stage of the compiler");
  arguments->add_to(command);
  command.add_option("--stage", arguments->shown.stage)
      ->check(CLI::IsMember(compiler::stage_names()))
      ->capture_default_str();
  command.add_option("--format", arguments->format, "Draw the stages up to planned with Graphviz")
      ->check(CLI::IsMember({"text", "dot", "svg"}))
      ->capture_default_str();
  command.add_option("--entry", arguments->shown.entry, "Draw only this entry point")
      ->type_name("NAME");
  command.add_option("--layer", arguments->shown.layer, "Draw only this layer, such as h.0.attn")
      ->type_name("PATH");
  command.add_flag("--locations", arguments->shown.with_locations,
                   "Show the source line of each op");
  command.add_flag("--embed-weights", arguments->options.embed_weights,
                   "Show the weights too, in the stages llvm and asm");
  command.callback([arguments] {
    const view::DrawOptions& shown = arguments->shown;
    if (arguments->format != "text")
      view::check_stage_is_graph(shown.stage);
    else if (shown.entry || shown.layer)
      throw Error("--entry and --layer need --format dot or svg; text is of the whole model");
    if (shown.stage != "graph" && shown.stage != "simplified")
      arguments->source.target = arguments->options.target;
    std::shared_ptr<void> progress = arguments->show_progress();
    const Module module = arguments->load().module;
    const CompileOptions& options = arguments->options;
    const std::string text =
        arguments->format == "text"
            ? compiler::print_stage(module, shown.stage, options, shown.with_locations)
        : arguments->format == "dot" ? view::draw_dot(module, options, shown)
                                     : view::draw_svg(module, options, shown);
    progress.reset();
    std::cout << text;
  });
}

} // namespace ingot::tools
