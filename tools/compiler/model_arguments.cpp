#include "tools/compiler/model_arguments.h"

#include "tools/compiler/progress.h"
#include "tools/text.h"

#include <charconv>

namespace ingot::tools {
namespace {

namespace fs = std::filesystem;

/// "1..64", or "8" for 8..8.
DimBounds parse_bounds(std::string_view text) {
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

} // namespace

void ModelArguments::add_to(CLI::App& command) {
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
  command.add_flag("!--no-optimize", options.optimize, "Skip the optional passes, to find a fault");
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

ImportedModel ModelArguments::load() {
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
  for (const auto& [name, file] : parse_assignments("--constant", "NAME=F.npy", constants)) {
    source.constants[name] = runtime::Array::load_npy(file);
    source.other_inputs.emplace_back(file);
  }
  for (DType known : {f16, bf16, f32, f64}) {
    if (dtype == to_string(known))
      source.dtype = known;
    if (cache_dtype == to_string(known))
      source.cache_dtype = known;
  }
  ImportedModel model = compiler::load_model(source);
  if (!entries.empty())
    compiler::keep_entries(model.module, entries);
  for (Storage known : {Storage::q8_0, Storage::q4_0, Storage::q4_k})
    if (storage == to_string(known))
      std::ranges::move(quantize(model.module, known), std::back_inserter(model.warnings));
  return model;
}

std::shared_ptr<void> ModelArguments::show_progress() {
  auto progress = std::make_shared<Progress>("reading " + fs::path(path).filename().string());
  options.progress = [shown = std::weak_ptr(progress)](const std::string& phase) {
    if (auto alive = shown.lock())
      alive->begin(phase);
  };
  return progress;
}

} // namespace ingot::tools
