#include "compiler/artifact.h"
#include "compiler/cache.h"
#include "compiler/driver.h"
#include "compiler/emit/descriptor.h"
#include "compiler/emit/header.h"
#include "compiler/emit/link.h"
#include "compiler/pipeline.h"
#include "dialects/graph/storage.h"
#include "frontend/dsl/body.h"

#include <ingot/gpu.h>

namespace ingot {
namespace compiler {

namespace {

/// Further instructions on one processor, such as VNNI, serve only quantised weights.
Target without_idle_variants(Target target, graph::ModelOp model) {
  if (llvm::any_of(model.getOps<graph::VariableOp>(),
                   [](graph::VariableOp variable) { return !block_label(variable).empty(); }))
    return target;
  std::set<std::string> processors{target.cpu};
  std::erase_if(target.variants,
                [&](const Target& variant) { return !processors.insert(variant.cpu).second; });
  return target;
}

/// The name, the header and the object, with a zero byte after each of the first two.
std::string compile_variants(const Module& module, const Target& target,
                             const CompileOptions& options, const FirstValues* embedded) {
  const int last = static_cast<int>(target.variants.size());
  Interface interface;
  std::vector<std::string> objects;
  for (int variant = 0; variant <= last; ++variant) {
    const bool is_first = variant == 0;
    Pipeline pipeline(module, is_first ? target : target.variants[variant - 1], options,
                      {variant, variant < last, is_first ? embedded : nullptr});
    pipeline.run_to(Stage::llvm);
    objects.push_back(pipeline.object());
    if (is_first)
      interface = pipeline.interface();
  }
  if (last > 0)
    objects = {merge_objects(objects, target, descriptor_symbol(interface.name, 0))};
  return interface.name + '\0' + write_header(interface) + '\0' + std::move(objects.front());
}

/// Its weights are still to be read, unless it embeds them.
Artifact make_artifact(const Module& module, const Target& wanted, const CompileOptions& options) {
  graph::ModelOp model = detail::Access::state(module)->model;
  const Target target = without_idle_variants(wanted, model);
  FirstValues values = first_values(module, options);
  if (options.embed_weights)
    check_embeddable(values);
  auto describe = [&] {
    std::string text = llvm::formatv("code for {} {} {} {} {}\n", target.full_name(), target.tune,
                                     options.optimize, options.check_nan, options.name);
    llvm::raw_string_ostream out(text);
    model->print(out, mlir::OpPrintingFlags().enableDebugInfo().assumeVerified().useLocalScope());
    return text;
  };
  auto compile = [&] {
    return compile_variants(module, target, options, options.embed_weights ? &values : nullptr);
  };
  bool needs_other_files =
      target.gpu || options.embed_weights ||
      model.walk([](graph::ExternOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
  std::string code =
      needs_other_files ? compile() : cached(options.cache_folder, describe, compile);
  auto [name, rest] = llvm::StringRef(code).split('\0');
  auto [header, object] = rest.split('\0');
  if (options.embed_weights)
    values.clear();
  return {name.str(), target, object.str(), header.str(), std::move(values)};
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
  if (!target.variants.empty())
    throw Error("each variant has IR of its own; name one, such as " + target.chosen_here().name);
  std::vector<std::string> names = stage_names();
  llvm::erase(names, target.gpu ? "vector" : "halide"); // which leaves them in the order of Stage
  auto found = llvm::find(names, stage);
  if (found == names.end())
    throw Error("there is no stage '" + stage + "' for " + options.target +
                "; the stages are: " + llvm::join(names, ", "));
  const FirstValues values = options.embed_weights ? first_values(module, options) : FirstValues();
  check_embeddable(values);
  Pipeline pipeline(module, target, options,
                    {.embedded = options.embed_weights ? &values : nullptr});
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
