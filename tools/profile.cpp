#include "tools/profile.h"

#include "runtime/core/abi.h"
#include "runtime/core/internal.h"
#include "tools/limits.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <unordered_map>

namespace ingot::tools {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;

constexpr std::chrono::seconds measuring_time{1};
constexpr std::size_t least_runs = 3, most_runs = 1000;

/// Charges each step with the time since the one before. Steps with the same text are one.
class Profiler : ingot_abi_observer {
public:
  explicit Profiler(const runtime::Context& context)
      : ingot_abi_observer{record}, context_(context.handle()) {
    ingot_observe(context_, this);
  }
  ~Profiler() { ingot_observe(context_, nullptr); }
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  void run(const std::function<void()>& work) {
    runs_++;
    last_ = Clock::now();
    work();
  }

  std::size_t runs() const { return runs_; }

  /// Times are medians, and the rest means, over the runs.
  std::vector<Json> kernels() {
    std::vector<Json> rows;
    const auto runs = static_cast<double>(runs_);
    for (auto& [text, step] : steps_) {
      Json& row = rows.emplace_back();
      std::istringstream lines(text);
      for (const char* field : {"kind", "loops", "ops", "source"}) {
        std::string line;
        std::getline(lines, line);
        row[field] = line;
      }
      step.ms.resize(runs_);
      std::ranges::sort(step.ms);
      // A step of a branch that is seldom taken has no time in most runs.
      const double median = step.ms[runs_ / 2];
      const double ms = median > 0 ? median : std::reduce(step.ms.begin(), step.ms.end()) / runs;
      auto rate = [&](double amount) { return ms > 0 ? amount / runs / ms / 1e6 : 0; };
      row.update({{"calls", step.calls / runs},
                  {"ms", ms},
                  {"gflops", rate(step.flops)},
                  {"gb_per_s", rate(step.bytes)}});
    }
    std::ranges::sort(rows, std::greater(),
                      [](const Json& row) { return row["ms"].get<double>(); });
    return rows;
  }

private:
  struct Step {
    std::vector<double> ms; ///< in each run
    double calls = 0, flops = 0, bytes = 0;
  };

  static void record(ingot_abi_observer* observer, const char* text, std::int64_t flops,
                     std::int64_t bytes) noexcept {
    auto& self = *static_cast<Profiler*>(observer);
    const std::chrono::duration<double, std::milli> elapsed = Clock::now() - self.last_;
    Step& step = self.steps_[text];
    step.ms.resize(self.runs_);
    step.ms.back() += elapsed.count();
    step.calls++;
    step.flops += static_cast<double>(flops);
    step.bytes += static_cast<double>(bytes);
    self.last_ = Clock::now();
  }

  ingot_context* context_;
  std::unordered_map<const char*, Step> steps_;
  std::size_t runs_ = 0;
  Clock::time_point last_;
};

std::string fixed(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

/// The first `numeric` columns are set to the right.
void print_table(const std::vector<std::vector<std::string>>& rows, std::size_t numeric,
                 std::ostream& out) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t column = 0; column + 1 < row.size(); column++)
      widths[column] = std::max(widths[column], row[column].size());
  for (const auto& row : rows)
    for (std::size_t column = 0; column < row.size(); column++)
      out << (column < numeric ? std::right : std::left)
          << std::setw(static_cast<int>(widths[column])) << row[column]
          << (column + 1 < row.size() ? "  " : "\n");
}

} // namespace

Json profile_kernels(const runtime::Context& context, const std::function<void()>& work) {
  if (ingot_internal_context_artifact(context.handle())->gpu)
    throw Error("--profile is for models that were compiled for a CPU");
  Profiler profiler(context);
  const Clock::time_point deadline = Clock::now() + measuring_time;
  while (profiler.runs() < least_runs || (profiler.runs() < most_runs && Clock::now() < deadline))
    profiler.run(work);
  return profiler.kernels();
}

Json profile(const runtime::Context& context, std::int32_t threads,
             const std::function<void()>& work) {
  Json kernels = profile_kernels(context, work);
  const Limits limits = measure_limits(std::min(threads, ingot_available_cores()));
  return {{"limits", {{"gflops", limits.gflops}, {"gb_per_s", limits.memory_gb_per_s}}},
          {"kernels", std::move(kernels)}};
}

void print_profile(const Json& profile, std::ostream& out) {
  const double gflops = profile["limits"]["gflops"], gb_per_s = profile["limits"]["gb_per_s"];
  out << "\nThese threads can do " << fixed(gflops, 1) << " GFLOP/s in f32, and read "
      << fixed(gb_per_s, 1) << " GB/s from memory.\n\n";
  double total = 0;
  for (const Json& kernel : profile["kernels"])
    total += kernel["ms"].get<double>();
  auto percent = [](double part, double whole) {
    return fixed(whole > 0 ? 100 * part / whole : 0, 0) + "%";
  };
  std::vector<std::vector<std::string>> rows{
      {"ms", "share", "calls", "GFLOP/s", "of limit", "GB/s", "of limit", "kernel", "source"}};
  for (const Json& kernel : profile["kernels"]) {
    auto text = [&](const char* field) { return kernel[field].get<std::string>(); };
    rows.push_back({fixed(kernel["ms"], 4), percent(kernel["ms"], total), fixed(kernel["calls"], 0),
                    fixed(kernel["gflops"], 1), percent(kernel["gflops"], gflops),
                    fixed(kernel["gb_per_s"], 1), percent(kernel["gb_per_s"], gb_per_s),
                    text("kind") + " " + text("loops"), text("source") + ": " + text("ops")});
  }
  print_table(rows, 7, out);
}

} // namespace ingot::tools
