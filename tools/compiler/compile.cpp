// ingot-compile: the commands of `ingot` that need the compiler. It knows the rest for its help.
#include "compiler/driver.h"
#include "tools/cli.h"
#include "tools/text.h"

#include <charconv>
#include <cstdlib>
#include <iostream>
#include <malloc.h>

namespace ingot::tools {
namespace {

namespace fs = std::filesystem;

/// What `compile` and `ir` both take.
struct ModelArguments {
  std::string path, dtype, cache_dtype, storage;
  std::vector<std::string> dims, constants, includes, defines;
  compiler::Source source;
  CompileOptions options;

  void add_to(CLI::App& command) {
    auto repeated = [&](const char* flag, std::vector<std::string>& values, const char* help) {
      return command.add_option(flag, values, help)->allow_extra_args(false);
    };
    command
        .add_option("MODEL", path,
                    "A .cpp file, a saved graph (.mlir), an .onnx or a .gguf file, or a Hugging "
                    "Face folder")
        ->required();
    command.add_option("--target", options.target, join(compiler::target_names(), ", "))
        ->capture_default_str();
    repeated("--dim", dims, "Replace a named size's bounds")->type_name("NAME=MIN..MAX");
    repeated("--constant", constants, "Fix an input of an .onnx file")->type_name("NAME=F.npy");
    command.add_option("--module", source.module, "Pick one of the file's modules");
    command.add_option("--name", options.name, "The prefix of files and symbols");
    command.add_flag("!--no-optimize", options.optimize,
                     "Skip the optional passes, to find a fault");
    command.add_flag("--check-nan", options.check_nan,
                     "Have calls fail on a NaN, and name the op that produced it");
    command.add_flag("--allow-tf32", options.allow_tf32,
                     "Let CUDA's tensor cores round the operands of large f32 products");
    command
        .add_option("--dtype", dtype, "The type that an imported model computes in; f32 by default")
        ->check(CLI::IsMember({"f16", "bf16", "f32", "f64"}));
    command
        .add_option("--cache-dtype", cache_dtype, "The type of a language model's keys and values")
        ->check(CLI::IsMember({"f16", "bf16", "f32"}));
    command.add_option("--quantize", storage, "Store the weights of products in blocks")
        ->check(CLI::IsMember({"q8_0", "q4_0", "q4_k"}));
    repeated("-I", includes, "Pass an include folder to the C++ compiler")->type_name("DIR");
    repeated("-D", defines, "Pass a macro to the C++ compiler")->type_name("NAME[=VALUE]");
  }

  ImportedModel load() {
    compiler::find_target(options.target); // fails before the slow part
    source.path = path;
    // A build system would look for a depfile's relative paths in a folder of its own.
    for (const fs::path folder : includes)
      source.cxx_flags.insert(source.cxx_flags.end(),
                              {"-I", source.depfile.empty() ? folder : fs::absolute(folder)});
    for (const std::string& macro : defines)
      source.cxx_flags.insert(source.cxx_flags.end(), {"-D", macro});
    for (const auto& [name, range] : parse_assignments("--dim", "NAME=MIN..MAX", dims))
      source.dims[name] = parse_bounds(range);
    for (const auto& [name, file] : parse_assignments("--constant", "NAME=F.npy", constants))
      source.constants[name] = runtime::Array::load_npy(file);
    for (DType known : {f16, bf16, f32, f64}) {
      if (dtype == to_string(known))
        source.dtype = known;
      if (cache_dtype == to_string(known))
        source.cache_dtype = known;
    }
    ImportedModel model = compiler::load_model(source);
    for (Storage known : {Storage::q8_0, Storage::q4_0, Storage::q4_k})
      if (storage == to_string(known))
        std::ranges::move(quantize(model.module, known), std::back_inserter(model.warnings));
    return model;
  }

  /// "1..64", or "8" for 8..8.
  static DimBounds parse_bounds(std::string_view text) {
    auto number = [&](std::string_view digits) {
      std::int64_t value = 0;
      auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
      if (error != std::errc() || end != digits.end())
        throw Error("--dim: expected bounds such as 1..64, not '" + std::string(text) + "'");
      return value;
    };
    std::size_t dots = text.find("..");
    return {number(text.substr(0, dots)),
            number(dots == std::string::npos ? text : text.substr(dots + 2))};
  }
};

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

void add_compile(CLI::App& app) {
  struct Arguments : ModelArguments {
    std::string folder, depfile;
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
      .add_option("--depfile", arguments->depfile,
                  "Write a Makefile rule with the files that were read")
      ->type_name("FILE");
  command.callback([arguments] {
    arguments->source.depfile = arguments->depfile;
    arguments->source.depfile_target =
        fs::path(arguments->folder) / (arguments->options.name + ".o");
    if (!arguments->depfile.empty() && arguments->options.name.empty())
      throw Error("--depfile needs --name, which gives the rule its target");
    arguments->source.target = arguments->options.target;
    arguments->source.cache_folder = arguments->options.cache_folder = cache_folder();
    reuse_freed_memory();
    ImportedModel model = arguments->load();
    if (std::error_code error; fs::equivalent(arguments->path, arguments->folder, error))
      throw Error("cannot write into the model's own folder, " + arguments->folder);
    std::string name = compiler::compile_to_folder(model, arguments->options, arguments->folder);
    for (const std::string& warning : model.warnings)
      std::cerr << "ingot: warning: " << warning << '\n';
    warn_of_other_models(arguments->folder, name);
  });
}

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

} // namespace
} // namespace ingot::tools

int main(int argc, char** argv) {
  using namespace ingot::tools;
  return run_cli(argc, argv, "ingot", "An ahead-of-time compiler for machine-learning models",
                 [](CLI::App& app) {
                   add_compile(app);
                   add_ir(app);
                   add_runtime_commands(app);
                 });
}
