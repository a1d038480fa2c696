// Pictures of a model on its way through the compiler. Nothing here needs LLVM's headers.
#pragma once

#include <ingot/compiler.h>
#include <ingot/import.h>

#include <map>

namespace ingot::view {

struct DrawOptions {
  /// "graph", "simplified", "kernels" or "planned".
  std::string stage;
  /// If set, only this entry point, and only this layer with those inside it.
  std::optional<std::string> entry, layer;
  bool with_locations = false;
};

/// Throws unless the stage is one of those that can be drawn.
void check_stage_is_graph(const std::string& stage);

/// The model after a stage, in Graphviz's language.
std::string draw_dot(const Module& module, const CompileOptions& options, const DrawOptions& what);
/// The same as laid out by the program `dot`. Throws if there is too much to lay out.
std::string draw_svg(const Module& module, const CompileOptions& options, const DrawOptions& what);

/// Values of named sizes.
using SizeValues = std::map<std::string, std::int64_t>;

/// Where the time of one entry point went.
struct Profile {
  struct Step {
    std::string ops; ///< the third line of what ingot_abi_observer is told
    double calls, ms, gflops, gb_per_s;
  };

  /// Why nothing was measured, if so.
  std::string absence;
  /// What was run, in words, and its steps. Those of other entry points are ignored.
  std::string workload;
  std::vector<Step> steps;
  SizeValues sizes;
  std::int32_t threads = 0;
  double peak_gflops = 0, peak_gb_per_s = 0;
};

/// Profiles these entry points of the model in a folder such as `ingot compile` writes.
using Profiler = std::function<std::vector<Profile>(const std::filesystem::path& folder,
                                                    const std::vector<std::string>& entries)>;

struct ReportOptions {
  std::optional<std::string> entry;
  /// Those that the page starts from, where no profile has others.
  SizeValues sizes;
  /// Is not called if the target does not run here.
  Profiler profiler;
};

/// Writes one HTML page that needs no other file. If this fails, the file is left as it was. Gives
/// a warning for each profile that was tried in vain.
std::vector<std::string> write_report(const ImportedModel& model, CompileOptions options,
                                      const ReportOptions& what, const std::filesystem::path& file);

} // namespace ingot::view
