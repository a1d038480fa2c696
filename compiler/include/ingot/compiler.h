// Compiles a module from inside a program, which then links libingot.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

#include <filesystem>

namespace ingot {

namespace compiler {
struct Artifact;
} // namespace compiler

struct CompileOptions {
  /// "host", one of those that `ingot compile --help` lists, or several with commas between them.
  std::string target = "host";
  /// The prefix of files and symbols; by default the module's name.
  std::string name = {};
  /// Seeds the variables' initialisers.
  std::uint64_t seed = 0;
  /// Without it, nothing is simplified, merged or updated in place. For finding faults.
  bool optimize = true;
  /// Gives the value of a variable by its name, in place of what its initialiser would.
  std::function<std::optional<runtime::Array>(const std::string& name)> weights = {};
  /// Lets CUDA's tensor cores round the operands of large f32 products to 10 bits of fraction.
  bool allow_tf32 = false;
  /// Where to keep compiled code and random initial values, so that an unchanged module compiles at
  /// once; by default, nowhere.
  std::filesystem::path cache_folder = {};
  /// Has a call fail when a NaN reaches an output or a variable, and name the op that produced it.
  /// It is slow.
  bool check_nan = false;
  /// Puts the variables' initial values into the object, in place of a weights file.
  bool embed_weights = false;
  /// Is told of each phase as it begins, in a few words.
  std::function<void(const std::string& phase)> progress = {};
};

/// A module as native code, with the initial values of its variables. Copies share them.
class CompiledModule {
public:
  explicit CompiledModule(std::shared_ptr<const compiler::Artifact> artifact)
      : artifact_(std::move(artifact)) {}

  /// The prefix of files and symbols.
  const std::string& name() const;

  /// Loads the code into this process, and gives new weights with their initial values. Make a
  /// runtime::Context from them to call it.
  runtime::Weights load() const;

  /// Writes what `ingot compile` does, and further files by their names and contents; one without
  /// contents is removed. If this fails, the folder is left as it was.
  void save(const std::filesystem::path& folder,
            const std::map<std::string, std::optional<std::string>>& files = {}) const;

private:
  std::shared_ptr<const compiler::Artifact> artifact_;
};

CompiledModule compile(const Module& module, const CompileOptions& options = {});

/// Stores in this format each matrix that is the weight of a product, and that no entry point
/// assigns. One that does not fit the format takes another. Gives a note on each that differs so.
std::vector<std::string> quantize(Module& module, Storage storage);

} // namespace ingot
