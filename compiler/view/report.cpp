// `ingot report`: takes a model through the pipeline, and puts what it sees into the page.
#include "compiler/artifact.h"
#include "compiler/pipeline.h"
#include "compiler/support/process.h"
#include "compiler/view/diagram.h"
#include "compiler/view/entry_report.h"
#include "compiler/view/page.h"
#include "compiler/view/text.h"
#include "runtime/files/output_file.h"

#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

namespace ingot::view {
namespace {

using compiler::Stage;

constexpr size_t max_warning_columns = 1000;

void check_sizes(graph::ModelOp model, const SizeValues& sizes) {
  std::map<std::string, Interval> known;
  for (graph::DimOp dim : model.getOps<graph::DimOp>())
    if (!dim.getLocal())
      known[dim.getName().str()] = {dim.getMin(), dim.getMax()};
  for (const auto& [name, value] : sizes) {
    if (!known.contains(name))
      throw Error("--size: the model has no named size '" + printable(name) + "'; it has " +
                  (known.empty() ? "none" : llvm::join(llvm::make_first_range(known), ", ")));
    if (!known[name].contains(value))
      throw Error(llvm::formatv("--size {}={} is outside the compiled range {}..{}", name, value,
                                known[name].min, known[name].max));
  }
}

json::Array describe_sizes(graph::ModelOp model, const SizeValues& chosen) {
  json::Array sizes;
  for (graph::DimOp dim : model.getOps<graph::DimOp>()) {
    std::string name = dim.getName().str();
    sizes.emplace_back(
        json::Object{{"name", name},
                     {"min", dim.getMin()},
                     {"max", dim.getMax()},
                     {"value", chosen.contains(name) ? chosen.at(name) : dim.getMax()},
                     {"isLocal", dim.getLocal()}});
  }
  return sizes;
}

std::string why_no_profile(const compiler::Target& target, const ReportOptions& what) {
  if (!what.profiler)
    return "the report was made with --no-profile";
  if (target.gpu)
    return "kernels are timed only on a CPU, and this code is for " + target.name;
  if (!target.runs_here())
    return "the machine that made the report cannot run code for " + target.name;
  return "";
}

class Report {
public:
  Report(const ImportedModel& model, const CompileOptions& options, const ReportOptions& what)
      : model_(model), options_(options), what_(what),
        target_(compiler::find_target(options.target).chosen_here()),
        pipeline_(model.module, target_, options) {
    check_sizes(pipeline_.model(), what.sizes);
    for (graph::EntryOp entry : entries()) {
      names_.push_back(entry.getName().str());
      reports_.emplace_back(tables_);
    }
  }

  json::Object make() {
    Layers layers(pipeline_.model());
    pipeline_.run_to(Stage::simplified);
    for (auto [report, entry] : llvm::zip_equal(reports_, entries()))
      report.add_graph(entry, layers);
    pipeline_.run_to(Stage::planned);
    for (auto [report, entry] : llvm::zip_equal(reports_, entries()))
      report.add_steps(entry);
    pipeline_.run_to(Stage::assembly);
    Listing listing(pipeline_.print(false), target_.gpu ? nullptr : *pipeline_.lowered().module);
    for (auto [report, entry] : llvm::zip_equal(reports_, entries())) {
      report.add_memory(entry);
      report.add_code(target_.gpu ? entry : function_of(entry), listing);
    }

    json::Array described;
    for (auto [report, profile] : llvm::zip_equal(reports_, measure())) {
      report.add_profile(profile);
      described.emplace_back(report.finish());
    }
    const char* language = !target_.gpu                         ? "Assembly"
                           : target_.gpu->api == gpu::Api::cuda ? "PTX"
                                                                : "OpenCL C";
    return json::Object{{"name", pipeline_.interface().name},
                        {"target", target_.name},
                        {"language", language},
                        {"sizes", describe_sizes(pipeline_.model(), what_.sizes)},
                        {"expressions", std::move(tables_.expressions.all)},
                        {"files", tables_.places.files()},
                        {"places", std::move(tables_.places.all)},
                        {"functions", std::move(listing.all)},
                        {"entries", std::move(described)}};
  }

  std::vector<std::string> warnings;

private:
  /// A GPU's back end replaces the ops, so they are not kept.
  llvm::SmallVector<graph::EntryOp> entries() const {
    return choose_entries(pipeline_.model(), what_.entry);
  }

  mlir::Operation* function_of(graph::EntryOp entry) const {
    auto all = pipeline_.model().getOps<graph::EntryOp>();
    const cpu::Lowered& lowered = pipeline_.lowered();
    return lowered.module.get().lookupSymbol(
        lowered.entries[std::distance(all.begin(), llvm::find(all, entry))].run);
  }

  std::vector<Profile> measure() {
    if (std::string absence = why_no_profile(target_, what_); !absence.empty())
      return {names_.size(), Profile{.absence = absence}};
    compiler::TemporaryFolder folder;
    try {
      compiler::write_folder({.name = pipeline_.interface().name,
                              .target = target_,
                              .object = pipeline_.object(),
                              .weights = compiler::first_values(model_.module, options_)},
                             model_.files, folder.path());
    } catch (const Error& error) {
      std::string absence =
          std::string("the model could not be made ready to run (") + error.what() + ")";
      warnings.push_back("there is no profile: " + printable(absence, max_warning_columns));
      return {names_.size(), Profile{.absence = absence}};
    }
    std::vector<Profile> profiles = what_.profiler(folder.path(), names_);
    for (auto [name, profile] : llvm::zip_equal(names_, profiles))
      if (!profile.absence.empty())
        warnings.push_back("'" + printable(name) +
                           "' has no profile: " + printable(profile.absence, max_warning_columns));
    return profiles;
  }

  const ImportedModel& model_;
  const CompileOptions& options_;
  const ReportOptions& what_;
  compiler::Target target_;
  compiler::Pipeline pipeline_;
  Tables tables_;
  std::vector<std::string> names_;
  std::vector<EntryReport> reports_;
};

std::string hash_for_policy(llvm::StringRef text) {
  return "sha256-" + llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)));
}

/// Users' text is only in the data, where no `<` is left that could end its element.
std::string make_page(json::Object data) {
  std::string text = llvm::formatv("{}", json::Value(std::move(data)));
  const llvm::StringMap<std::string> parts{{"style", page::style},
                                           {"style_hash", hash_for_policy(page::style)},
                                           {"script", page::script},
                                           {"script_hash", hash_for_policy(page::script)},
                                           {"data", llvm::join(llvm::split(text, '<'), "\\u003c")}};
  std::string html;
  for (llvm::StringRef rest = page::html; !rest.empty();) {
    auto [before, marked] = rest.split("{{");
    auto [name, after] = marked.split("}}");
    html += before.str() + parts.lookup(name);
    rest = after;
  }
  return html;
}

} // namespace

std::vector<std::string> write_report(const ImportedModel& model, CompileOptions options,
                                      const ReportOptions& what,
                                      const std::filesystem::path& file) {
  // A path that cannot be written is found before the slow part.
  ingot_output_file* output = nullptr;
  runtime::check(ingot_output_open(file.c_str(), &output));
  ingot_output_close(output);

  options.weights = model.weights;
  Report report(model, options, what);
  std::string html = make_page(report.make());
  ingot_status status = ingot_output_open(file.c_str(), &output);
  ingot_output_write(output, html.data(), html.size());
  runtime::check(ingot_output_conclude(output, status));
  return report.warnings;
}

} // namespace ingot::view
