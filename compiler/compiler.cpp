#include "compiler/artifact.h"
#include "compiler/cache.h"
#include "compiler/driver.h"
#include "compiler/emit/header.h"
#include "compiler/pipeline.h"
#include "frontend/dsl/body.h"

#include <ingot/gpu.h>

namespace ingot {
namespace compiler {

namespace {

/// Its weights are still to be read.
Artifact make_artifact(const Module& module, const Target& target, const CompileOptions& options) {
  graph::ModelOp model = detail::Access::state(module)->model;
  auto describe = [&] {
    std::string text = llvm::formatv("code for {} {} {} {} {}\n", target.name, target.tune,
                                     options.optimize, options.check_nan, options.name);
    llvm::raw_string_ostream out(text);
    model->print(out, mlir::OpPrintingFlags().enableDebugInfo().assumeVerified().useLocalScope());
    return text;
  };
  auto compile = [&] {
    Pipeline pipeline(module, target, options);
    pipeline.run_to(Stage::llvm);
    return pipeline.interface().name + '\0' + write_header(pipeline.interface()) + '\0' +
           pipeline.object();
  };
  bool needs_other_files =
      target.gpu ||
      model.walk([](graph::ExternOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
  std::string code =
      needs_other_files ? compile() : cached(options.cache_folder, describe, compile);
  auto [name, rest] = llvm::StringRef(code).split('\0');
  auto [header, object] = rest.split('\0');
  return {name.str(), target, object.str(), header.str(), first_values(module, options)};
}

} // namespace

CompiledModule compile_for(const Module& module, const Target& target,
                           const CompileOptions& options) {
  Artifact artifact = make_artifact(module, target, options);
  for (auto& [name, value] : artifact.weights)
    value.read = [array = value.read()] { return array; };
  return CompiledModule(std::make_shared<const Artifact>(std::move(artifact)));
}

std::string compile_to_folder(const ImportedModel& model, CompileOptions options,
                              const std::filesystem::path& folder) {
  options.weights = model.weights;
  Artifact artifact = make_artifact(model.module, find_target(options.target), options);
  write_folder(artifact, model.files, folder);
  return artifact.name;
}

std::vector<std::string> stage_names() {
  return {"graph", "simplified", "kernels", "planned", "vector", "halide", "llvm", "asm"};
}

std::string print_stage(const Module& module, const std::string& stage,
                        const CompileOptions& options, bool with_locations) {
  Target target = find_target(options.target);
  std::vector<std::string> names = stage_names();
  llvm::erase(names, target.gpu ? "vector" : "halide"); // which leaves them in the order of Stage
  auto found = llvm::find(names, stage);
  if (found == names.end())
    throw Error("there is no stage '" + stage + "' for " + options.target +
                "; the stages are: " + llvm::join(names, ", "));
  Pipeline pipeline(module, target, options);
  pipeline.run_to(static_cast<Stage>(found - names.begin()));
  return pipeline.print(with_locations);
}

} // namespace compiler

CompiledModule compile(const Module& module, const CompileOptions& options) {
  return compiler::compile_for(module, compiler::find_target(options.target), options);
}

const std::string& CompiledModule::name() const { return artifact_->name; }

runtime::Weights CompiledModule::load() const {
  ingot_gpu_enable();
  runtime::Weights weights(compiler::load_in_process(*artifact_));
  for (const auto& [name, value] : artifact_->weights)
    weights.set(name, value.read());
  return weights;
}

void CompiledModule::save(const std::filesystem::path& folder,
                          const std::map<std::string, std::optional<std::string>>& files) const {
  compiler::write_folder(*artifact_, files, folder);
}

} // namespace ingot
