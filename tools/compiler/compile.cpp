#include "tools/compiler/commands.h"
#include "tools/compiler/model_arguments.h"

#include <cstdlib>
#include <iostream>
#include <malloc.h>

namespace ingot::tools {
namespace {

namespace fs = std::filesystem;

/// The models in one folder would share its weights file.
void warn_of_other_models(const fs::path& folder, const std::string& name) {
  for (const fs::path& file : fs::directory_iterator(folder))
    if (file.extension() == ".so" && file.stem() != name)
      std::cerr << "ingot: warning: " << folder.string() << " also holds "
                << file.filename().string() << "; give each model a folder of its own\n";
}

/// An empty INGOT_CACHE_DIR turns the cache off.
fs::path cache_folder() {
  if (const char* chosen = std::getenv("INGOT_CACHE_DIR"))
    return chosen;
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches == '/')
    return fs::path(caches) / "ingot";
  const char* home = std::getenv("HOME");
  return home && *home == '/' ? fs::path(home) / ".cache" / "ingot" : fs::path();
}

/// Initialisers make and drop many large tensors, and most of their time would go to page faults.
void reuse_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

} // namespace

void add_compile(CLI::App& app) {
  struct Arguments : ModelArguments {
    std::string folder, depfile, weights;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("compile", "Compile a model to an object, a header and a library");
  arguments->add_to(command);
  command.add_option("-o,--output", arguments->folder, "The folder to write")
      ->type_name("DIR")
      ->required();
  command.add_option("--seed", arguments->options.seed, "Seed the initialisers")
      ->capture_default_str();
  command
      .add_option("--entry", arguments->entries,
                  "Keep only this entry point, and the variables that it uses")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command.add_option("--weights", arguments->weights, "Start the variables from this file")
      ->type_name("F.safetensors")
      ->check([](const std::string& path) { return path.empty() ? "the path is empty" : ""; });
  command.add_flag("--embed-weights", arguments->options.embed_weights,
                   "Put the weights into the object, in place of a file");
  command
      .add_option("--depfile", arguments->depfile,
                  "Write a Makefile rule with the files that were read")
      ->type_name("FILE");
  command.callback([arguments] {
    arguments->source.depfile = arguments->depfile;
    arguments->source.depfile_target =
        fs::path(arguments->folder) / (arguments->options.name + ".o");
    if (!arguments->depfile.empty() && arguments->options.name.empty())
      throw Error("--depfile needs --name, which gives the rule its target");
    if (!arguments->weights.empty())
      arguments->source.other_inputs.emplace_back(arguments->weights);
    refuse_to_replace(arguments->depfile, {arguments->path, arguments->weights});
    if (!arguments->options.embed_weights)
      refuse_to_replace(fs::path(arguments->folder) / "weights.safetensors", {arguments->weights});
    arguments->source.target = arguments->options.target;
    arguments->source.cache_folder = arguments->options.cache_folder = cache_folder();
    reuse_freed_memory();
    std::shared_ptr<void> progress = arguments->show_progress();
    ImportedModel model = arguments->load();
    if (!arguments->weights.empty())
      compiler::start_from_file(model, arguments->weights);
    if (std::error_code error; fs::equivalent(arguments->path, arguments->folder, error))
      throw Error("cannot write into the model's own folder, " + arguments->folder);
    std::string name = compiler::compile_to_folder(model, arguments->options, arguments->folder);
    progress.reset();
    for (const std::string& warning : model.warnings)
      std::cerr << "ingot: warning: " << warning << '\n';
    warn_of_other_models(arguments->folder, name);
  });
}

} // namespace ingot::tools
