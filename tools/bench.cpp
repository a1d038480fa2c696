#include "tools/bench.h"

#include "tools/profile.h"
#include "tools/text.h"
#include "tools/workload.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>

namespace ingot::tools {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// ---- Timing ----

constexpr auto warm_up_time = 100ms;
constexpr auto measuring_time = 1s;
constexpr std::size_t least_samples = 3;
/// Faster calls are timed in groups, so that reading the clock does not count.
constexpr auto shortest_sample = 5us;

struct Timing {
  std::vector<double> samples_ms; ///< the time of one call
  std::int64_t runs = 0;

  void add(std::chrono::duration<double, std::milli> elapsed, std::int64_t calls = 1) {
    samples_ms.push_back(elapsed.count() / static_cast<double>(calls));
    runs += calls;
  }

  double quantile(double fraction) const {
    std::vector<double> sorted = samples_ms;
    std::ranges::sort(sorted);
    const double position = fraction * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<std::size_t>(std::floor(position))],
                     sorted[static_cast<std::size_t>(std::ceil(position))],
                     position - std::floor(position));
  }
};

/// Returns the mean time of a call.
Clock::duration warm_up(Invocation& invocation) {
  const Clock::time_point start = Clock::now();
  std::int64_t calls = 0;
  for (; calls == 0 || Clock::now() - start < warm_up_time; calls++)
    invocation.call();
  return (Clock::now() - start) / calls;
}

Timing measure(Invocation& invocation) {
  const std::int64_t group = 1 + (shortest_sample / (warm_up(invocation) + 1ns));
  Timing timing;
  const Clock::time_point deadline = Clock::now() + measuring_time;
  for (Clock::time_point stop; stop < deadline || timing.samples_ms.size() < least_samples;) {
    const Clock::time_point start = Clock::now();
    for (std::int64_t i = 0; i < group; i++)
      invocation.call();
    stop = Clock::now();
    timing.add(stop - start, group);
  }
  return timing;
}

// ---- The report ----

using Json = nlohmann::ordered_json;

Json report(const Invocation& invocation, const Timing& timing) {
  return {{"entry", invocation.entry().name},  {"sizes", invocation.sizes()},
          {"threads", invocation.threads()},   {"runs", timing.runs},
          {"median_ms", timing.quantile(0.5)}, {"min_ms", timing.quantile(0)},
          {"p10_ms", timing.quantile(0.1)},    {"p90_ms", timing.quantile(0.9)}};
}

Json time_generation(const runtime::Model& model, const BenchOptions& options) {
  const ModelOptions& folder = options.invocation.model;
  const std::int64_t sequences = options.sequences.value_or(1);
  const Tokens tokens =
      choose_tokens(model, options.prompt_tokens, options.new_tokens, {.read = 128, .written = 64});
  Generation generation(model, folder, tokens, sequences);

  Timing prefill, decode, whole;
  auto generate = [&] {
    const Clock::time_point start = Clock::now();
    generation.read_prompts();
    const Clock::time_point first = Clock::now();
    generation.write_tokens();
    const Clock::time_point stop = Clock::now();
    prefill.add(first - start);
    decode.add(stop - first);
    whole.add(stop - start);
  };
  generate(); // warms up
  prefill = decode = whole = {};
  const Clock::time_point deadline = Clock::now() + measuring_time;
  while (Clock::now() < deadline || whole.samples_ms.size() < least_samples)
    generate();

  auto rate = [&](std::int64_t count, const Timing& timing) {
    return 1000 * static_cast<double>(count * sequences) / timing.quantile(0.5);
  };
  Json figures = {{"prompt_tokens", tokens.read},
                  {"new_tokens", tokens.written},
                  {"sequences", sequences},
                  {"threads", folder.thread_count()},
                  {"runs", whole.runs},
                  {"median_ms", whole.quantile(0.5)},
                  {"prefill_tokens_per_s", rate(tokens.read, prefill)},
                  {"decode_tokens_per_s", rate(tokens.written, decode)}};
  if (options.profile)
    figures["profile"] = profile(generation.context(), folder.thread_count(), generate);
  return figures;
}

Json measure_figures(const BenchOptions& options) {
  const runtime::Model model = runtime::Model::open(options.invocation.model.path);
  const bool names_a_call =
      options.invocation.entry || !options.invocation.inputs.empty() || !options.dims.empty();
  if (options.prompt_tokens || options.new_tokens || options.sequences ||
      (!names_a_call && max_context(model)))
    return time_generation(model, options);
  Invocation invocation(options.invocation, generate_input, parse_sizes("--dim", options.dims));
  Json figures = report(invocation, measure(invocation));
  if (options.profile)
    figures["profile"] =
        profile(invocation.context(), invocation.threads(), [&] { invocation.call(); });
  return figures;
}

void print_value(const Json& value, std::ostream& out) {
  if (value.is_string()) {
    out << value.get<std::string>();
  } else if (value.is_number_float()) {
    out << std::setprecision(4) << value.get<double>();
  } else if (value.is_object()) {
    std::vector<std::string> parts;
    for (const auto& item : value.items())
      parts.push_back(item.key() + "=" + item.value().dump());
    out << (parts.empty() ? "none" : join(parts, " "));
  } else {
    out << value.dump();
  }
}

} // namespace

void bench(const BenchOptions& options, std::ostream& out) {
  Json figures = measure_figures(options);
  if (options.json) {
    out << figures.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    return;
  }
  const Json kernels = figures.value("profile", Json());
  figures.erase("profile");
  int width = 0;
  for (const auto& figure : figures.items())
    width = std::max(width, static_cast<int>(figure.key().size()) + 2);
  for (const auto& figure : figures.items()) {
    out << std::left << std::setw(width) << figure.key();
    print_value(figure.value(), out);
    out << '\n';
  }
  if (options.profile)
    print_profile(kernels, out);
}

} // namespace ingot::tools
