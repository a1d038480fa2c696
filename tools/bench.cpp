#include "tools/bench.h"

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
  std::vector<double> samples_ms; ///< the time of one call; sorted
  std::int64_t runs = 0;

  double quantile(double fraction) const {
    const double position = fraction * static_cast<double>(samples_ms.size() - 1);
    return std::lerp(samples_ms[static_cast<std::size_t>(std::floor(position))],
                     samples_ms[static_cast<std::size_t>(std::ceil(position))],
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
    const std::chrono::duration<double, std::milli> elapsed = stop - start;
    timing.samples_ms.push_back(elapsed.count() / static_cast<double>(group));
    timing.runs += group;
  }
  std::sort(timing.samples_ms.begin(), timing.samples_ms.end());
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
  Invocation invocation(options.invocation, generate_input, parse_dims(options.dims));
  const Json figures = report(invocation, measure(invocation));
  if (options.json) {
    out << figures.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    return;
  }
  for (const auto& figure : figures.items()) {
    out << std::left << std::setw(11) << figure.key();
    print_value(figure.value(), out);
    out << '\n';
  }
}

} // namespace ingot::tools
