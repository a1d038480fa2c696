#include "tools/bench.h"

#include "tools/profile.h"
#include "tools/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <random>

namespace ingot::tools {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using runtime::Array;

// ---- Inputs ----

Sizes parse_dims(const std::vector<std::string>& arguments) {
  Sizes sizes;
  for (const auto& [name, text] : parse_assignments("--dim", "NAME=N", arguments)) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, sizes[name]);
    if (error != std::errc() || stop != end)
      throw Error("--dim " + name + " takes a whole number, but got '" + text + "'");
  }
  return sizes;
}

std::uint16_t bf16_bits(float value) { return std::bit_cast<std::uint32_t>(value) >> 16; }

/// For a value that f16 holds exactly. The scaling moves the exponent from one bias to the other.
std::uint16_t f16_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(std::ldexp(std::abs(value), 15 - 127));
  return (bits >> 13) | (value < 0 ? 0x8000U : 0U);
}

/// Fills the array from -1 to 1, in steps that every floating-point type holds exactly.
template <typename Convert>
void fill_randomly(Array& array, Convert convert) {
  std::mt19937 random(0);
  const std::span<std::byte> bytes = array.bytes();
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(convert(0.0F))) {
    const auto element = convert((static_cast<float>(random() % 512) - 256) / 256);
    std::memcpy(&bytes[offset], &element, sizeof element);
  }
}

/// Integers stay zero, which is a valid index into anything that is not empty.
Array generate_input(const ingot_tensor& type) {
  Array array = Array::zeros_like(type);
  if (array.dtype() == f64)
    fill_randomly(array, [](float value) { return double{value}; });
  else if (array.dtype() == f32)
    fill_randomly(array, [](float value) { return value; });
  else if (array.dtype() == f16)
    fill_randomly(array, f16_bits);
  else if (array.dtype() == bf16)
    fill_randomly(array, bf16_bits);
  return array;
}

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

/// Greedy generation. Each new token is one decoding step, and one choice of a token.
Json time_generation(const runtime::Model& model, const BenchOptions& options) {
  const std::int64_t context = max_context(model).value_or(0);
  if (context == 0)
    throw Error("model '" + model.name() + "' is no language model, so it has no tokens to time");
  const std::int64_t read =
                         options.prompt_tokens.value_or(std::min<std::int64_t>(128, context / 2)),
                     written = options.new_tokens.value_or(std::min<std::int64_t>(64, context / 2));
  if (read + written > context || read == 0)
    throw Error(std::to_string(read) + " prompt tokens and " + std::to_string(written) +
                " new ones do not fit in a context of " + std::to_string(context));
  const ModelOptions& folder = options.invocation.model;
  const std::int64_t sequences = options.sequences.value_or(1);
  runtime::Weights weights = create_weights(model, folder);
  runtime::Generator generator =
      make_generator(weights, folder, std::nullopt, read + written, sequences);
  if (generator.sequences() < sequences)
    throw Error("the model has room for " + std::to_string(generator.sequences()) +
                " of these sequences; compile it with --dim sequences=1.." +
                std::to_string(sequences));
  load_weights(weights, folder);

  Timing prefill, decode, whole;
  std::int32_t token = 0;
  auto generate = [&] {
    // Prompts differ from the first token on, so that no run finds its prompt in the cache.
    token = 1 - token;
    const std::vector<std::int32_t> prompt(read, token);
    const Clock::time_point start = Clock::now();
    for (std::int32_t sequence = 0; sequence < sequences; sequence++)
      generator.start(sequence, prompt, {.max_tokens = written + 1, .ignore_end_tokens = true});
    generator.next_all();
    const Clock::time_point first = Clock::now();
    while (!generator.next_all().empty()) {
    }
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

  auto rate = [&](std::int64_t tokens, const Timing& timing) {
    return 1000 * static_cast<double>(tokens * sequences) / timing.quantile(0.5);
  };
  Json figures = {{"prompt_tokens", read},
                  {"new_tokens", written},
                  {"sequences", sequences},
                  {"threads", folder.thread_count()},
                  {"runs", whole.runs},
                  {"median_ms", whole.quantile(0.5)},
                  {"prefill_tokens_per_s", rate(read, prefill)},
                  {"decode_tokens_per_s", rate(written, decode)}};
  if (options.profile)
    figures["profile"] = profile(generator.context(), folder.thread_count(), generate);
  return figures;
}

Json measure_figures(const BenchOptions& options) {
  const runtime::Model model = runtime::Model::open(options.invocation.model.path);
  const bool names_a_call =
      options.invocation.entry || !options.invocation.inputs.empty() || !options.dims.empty();
  if (options.prompt_tokens || options.new_tokens || options.sequences ||
      (!names_a_call && max_context(model)))
    return time_generation(model, options);
  Invocation invocation(options.invocation, generate_input, parse_dims(options.dims));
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
