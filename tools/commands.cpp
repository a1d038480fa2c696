// The flags of the commands that need only the runtime.
#include "tools/bench.h"
#include "tools/cli.h"
#include "tools/inspect.h"
#include "tools/run.h"

#include <iostream>
#include <memory>

namespace ingot::tools {
namespace {

void add_model_argument(CLI::App& command, std::string& model) {
  command.add_option("DIR", model, "A folder that `ingot compile` wrote")
      ->required()
      ->type_name("");
}

void add_invocation_flags(CLI::App& command, InvocationOptions& options) {
  add_model_argument(command, options.model);
  command.add_option("--entry", options.entry, "The entry point; optional if there is only one")
      ->type_name("NAME");
  command.add_option("--input", options.inputs, "An input, and the file that holds it")
      ->type_name("NAME=F.npy");
  command.add_option("--weights", options.weights, "A safetensors file to use in place of DIR's")
      ->type_name("FILE");
  command.add_option("--threads", options.threads, "The number of threads; by default, one a core")
      ->type_name("N");
}

void add_inspect(CLI::App& app) {
  auto options = std::make_shared<InspectOptions>();
  CLI::App& command =
      *app.add_subcommand("inspect", "Show a compiled model's entry points, weights and memory");
  add_model_argument(command, options->model);
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { inspect(*options, std::cout); });
}

void add_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("run", "Call an entry point on .npy files");
  add_invocation_flags(command, options->invocation);
  command.add_option("--output-dir", options->output_dir, "Where to write each OUTPUT.npy")
      ->type_name("FOLDER")
      ->required();
  command
      .add_option("--save-weights", options->save_weights,
                  "Where to write all parameters and state after the run")
      ->type_name("FILE");
  command.callback([options] { run(*options, std::cout); });
}

void add_bench(CLI::App& app) {
  auto options = std::make_shared<BenchOptions>();
  CLI::App& command =
      *app.add_subcommand("bench", "Time an entry point, generating the inputs that are not given");
  add_invocation_flags(command, options->invocation);
  command.add_option("--dim", options->dims, "A named size for generated inputs; by default, 1")
      ->type_name("NAME=N");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { bench(*options, std::cout); });
}

} // namespace

void add_runtime_commands(CLI::App& app) {
  add_inspect(app);
  add_run(app);
  add_bench(app);
}

} // namespace ingot::tools
