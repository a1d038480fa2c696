#include "compiler/artifact.h"
#include "compiler/driver.h"
#include "compiler/emit/header.h"
#include "compiler/first_values.h"
#include "compiler/interpreter/evaluate.h"
#include "compiler/pipeline.h"
#include "frontend/dsl/body.h"

#include <ingot/gpu.h>

namespace ingot {
namespace compiler {

CompiledModule compile_for(const Module& module, const Target& target,
                           const CompileOptions& options) {
  Pipeline pipeline(module, target, options);
  pipeline.run_to(Stage::llvm);
  return CompiledModule(std::make_shared<const Artifact>(Artifact{
      .name = pipeline.interface().name,
      .target = target,
      .object = pipeline.object(),
      .header = write_header(pipeline.interface()),
      .weights = interpreter::initial_values(detail::Access::state(module)->model, options.seed,
                                             first_values(module, options.weights))}));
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
    weights.set(name, value);
  return weights;
}

void CompiledModule::save(const std::filesystem::path& folder,
                          const std::map<std::string, std::optional<std::string>>& files) const {
  compiler::write_folder(*artifact_, files, folder);
}

} // namespace ingot
