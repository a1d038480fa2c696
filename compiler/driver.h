// What the `ingot` program and the tests ask of the compiler. Nothing here needs LLVM's headers.
#pragma once

#include "compiler/target.h"

#include <ingot/compiler.h>
#include <ingot/import.h>

#include <iosfwd>
#include <map>

namespace ingot::compiler {

/// Where a model comes from.
struct Source {
  /// A .cpp file, a saved graph (.mlir), an .onnx or a .gguf file, or a Hugging Face folder.
  std::filesystem::path path;
  /// Picks one of the file's modules.
  std::string module;
  /// -I and -D, for the C++ compiler.
  std::vector<std::string> cxx_flags;
  /// Replaces the bounds of named sizes.
  std::map<std::string, DimBounds> dims;
  /// What a .cpp file's Halide ops are compiled for. Without it, they are not compiled.
  std::string target;
  /// For a model that is imported.
  std::optional<DType> dtype, cache_dtype;
  /// Fixes inputs of an .onnx file.
  std::map<std::string, runtime::Array> constants;
  /// If set, gets a Makefile rule with the files that `depfile_target` was made from.
  std::filesystem::path depfile;
  std::string depfile_target;
  /// Files that the caller has read for this model, for that rule.
  std::vector<std::filesystem::path> other_inputs;
  /// Where to keep what the C++ compiler made; by default, nowhere.
  std::filesystem::path cache_folder;
};

ImportedModel load_model(const Source& source);

/// Removes every other entry point, and the variables that only those use.
void keep_entries(Module& module, const std::vector<std::string>& names);

/// Has the variables start from a weights file, which must hold every parameter. Floats are encoded
/// for a variable that is quantised.
void start_from_file(ImportedModel& model, const std::filesystem::path& path);

/// The child process's side of load_model(): builds the module in a library, and saves its graph.
int run_model_host(int argc, char** argv);

/// compile(), for any description of a target. `options.target` is not read.
CompiledModule compile_for(const Module& module, const Target& target,
                           const CompileOptions& options);

/// compile() and save() in one, which holds only one variable at a time. Gives the model's name.
std::string compile_to_folder(const ImportedModel& model, CompileOptions options,
                              const std::filesystem::path& folder);

/// From "graph" to "asm". "vector" is for a CPU, and "halide" takes its place for a GPU.
std::vector<std::string> stage_names();
std::string print_stage(const Module& module, const std::string& stage,
                        const CompileOptions& options, bool with_locations = false);

} // namespace ingot::compiler
